/* Memory, launches and timing on OpenCL. */
#include "opencl/runtime.h"

#include "gpu/backend.h"

/* Each queued command takes host memory, so a long run waits now and then. */
enum { MOST_QUEUED = 4096 };

km_status km_opencl_status(cl_int outcome, const char *call, km_error *error)
{
    const int length = (int)strcspn(call, "(");
    if (outcome == CL_SUCCESS)
        return KM_OK;
    if (outcome == CL_MEM_OBJECT_ALLOCATION_FAILURE || outcome == CL_OUT_OF_HOST_MEMORY)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "%.*s: out of memory", length, call);
    if (outcome == CL_INVALID_WORK_GROUP_SIZE)
        return KM_FAIL(error, KM_UNSUPPORTED,
                       "the device cannot run this kernel in groups of that size");
    return KM_FAIL(error, KM_ERROR, "%.*s failed with OpenCL error %d", length, call, outcome);
}

km_status km_gpu_make_current(km_gpu *gpu, const km_precision *precision, km_error *error)
{
    return !km_needs_double(precision) || ((km_opencl *)gpu)->has_f64
               ? KM_OK
               : KM_FAIL(error, KM_UNSUPPORTED, "the device has no f64");
}

km_status km_gpu_allocate(km_gpu *gpu, uint64_t bytes, void **buffer, km_error *error)
{
    const km_opencl *opencl = (km_opencl *)gpu;
    cl_int outcome = CL_SUCCESS;
    if (bytes > opencl->largest_buffer)
        return km_refuse_buffer(bytes, opencl->largest_buffer, error);
    *buffer = clCreateBuffer(opencl->context, CL_MEM_READ_WRITE, bytes, NULL, &outcome);
    return km_opencl_status(outcome, "clCreateBuffer", error);
}

void km_gpu_free(void *buffer)
{
    (void)clReleaseMemObject(buffer);
}

km_status km_gpu_write(km_gpu *gpu, void *buffer, const void *source, uint64_t bytes,
                       km_error *error)
{
    cl_command_queue queue = ((km_opencl *)gpu)->queue;
    KM_OPENCL_TRY(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, bytes, source, 0, NULL, NULL),
                  error);
    return km_opencl_status(clFinish(queue), "clFinish", error);
}

km_status km_gpu_read(km_gpu *gpu, void *buffer, void *target, uint64_t bytes, km_error *error)
{
    return km_opencl_status(clEnqueueReadBuffer(((km_opencl *)gpu)->queue, buffer, CL_TRUE, 0,
                                                bytes, target, 0, NULL, NULL),
                            "clEnqueueReadBuffer", error);
}

static km_status enqueue_launch(cl_command_queue queue, const km_gpu_launch *launch,
                                cl_event *event, km_error *error)
{
    const km_gpu_shape shape = km_gpu_shape_of(launch);
    size_t all[3];
    for (int i = 0; i < 3; i++)
        all[i] = shape.groups[i] * shape.threads[i];
    const cl_uint dimensions = all[1] * all[2] > 1 ? 3 : 1;
    return km_opencl_status(clEnqueueNDRangeKernel(queue, launch->kernel, dimensions, NULL, all,
                                                   shape.threads, 0, NULL, event),
                            "clEnqueueNDRangeKernel", error);
}

/* The first and the last command of a run, whose timestamps give its time. Only these two get
 * events, since an event slows a command. `last` stays NULL if there is a single command. */
struct span {
    cl_event first, last;
};

/* Where to keep the event of launch `index` of `count`, or NULL if it needs none. */
static cl_event *event_for(struct span *span, uint64_t index, uint64_t count)
{
    if (span && index == 0)
        return &span->first;
    return span && index == count - 1 ? &span->last : NULL;
}

static km_status enqueue_iterations(cl_command_queue queue, km_gpu_work work, uint64_t iterations,
                                    struct span *span, km_error *error)
{
    const uint64_t count = iterations * (uint64_t)work.launch_count;
    for (uint64_t i = 0, launched = 0, queued = 0; i < iterations; i++) {
        if (queued >= MOST_QUEUED) {
            KM_OPENCL_TRY(clFinish(queue), error);
            queued = 0;
        }
        for (int j = 0; j < work.launch_count; j++)
            KM_TRY(enqueue_launch(queue, &work.launches[j], event_for(span, launched++, count),
                                  error));
        if (work.enqueue)
            KM_TRY(work.enqueue(work.library, error));
        queued += (uint64_t)work.launch_count + (work.enqueue != NULL);
    }
    return KM_OK;
}

km_status km_gpu_enqueue(km_gpu *gpu, km_gpu_work work, km_error *error)
{
    return enqueue_iterations(((km_opencl *)gpu)->queue, work, 1, NULL, error);
}

/* `span` is NULL for an untimed run. A library's commands give us no events, so markers go round
 * them. */
static km_status run_and_wait(cl_command_queue queue, km_gpu_work work, uint64_t iterations,
                              struct span *span, km_error *error)
{
    const bool marked = span && work.enqueue;
    if (marked)
        KM_OPENCL_TRY(clEnqueueMarkerWithWaitList(queue, 0, NULL, &span->first), error);
    KM_TRY(enqueue_iterations(queue, work, iterations, marked ? NULL : span, error));
    if (marked)
        KM_OPENCL_TRY(clEnqueueMarkerWithWaitList(queue, 0, NULL, &span->last), error);
    return km_opencl_status(clFinish(queue), "clFinish", error);
}

static km_status read_time(struct span span, double *device_ns, km_error *error)
{
    cl_ulong start_ns = 0, end_ns = 0;
    KM_OPENCL_TRY(clGetEventProfilingInfo(span.first, CL_PROFILING_COMMAND_START, sizeof start_ns,
                                          &start_ns, NULL),
                  error);
    KM_OPENCL_TRY(clGetEventProfilingInfo(span.last ? span.last : span.first,
                                          CL_PROFILING_COMMAND_END, sizeof end_ns, &end_ns, NULL),
                  error);
    if (start_ns || end_ns) /* a driver need not stamp markers; the host's clock counts then */
        *device_ns = (double)(end_ns - start_ns);
    return KM_OK;
}

km_status km_gpu_run(km_gpu *gpu, km_gpu_work work, uint64_t iterations, double *device_ns,
                     km_error *error)
{
    struct span span = {NULL, NULL};
    km_status status =
        run_and_wait(((km_opencl *)gpu)->queue, work, iterations, device_ns ? &span : NULL, error);
    if (status == KM_OK && device_ns)
        status = read_time(span, device_ns, error);
    if (span.first)
        (void)clReleaseEvent(span.first);
    if (span.last)
        (void)clReleaseEvent(span.last);
    return status;
}
