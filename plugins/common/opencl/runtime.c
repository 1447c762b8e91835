/* Memory, launches and timing on OpenCL. */
#include "opencl/runtime.h"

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

km_status km_gpu_select(km_gpu *gpu, uint32_t value_bytes, km_error *error)
{
    return value_bytes == 4 || ((km_opencl *)gpu)->has_f64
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

/* Only the first launch and the last get events. A single launch is both, and fills the first. */
static km_status run_timed(cl_command_queue queue, km_gpu_work work, uint64_t iterations,
                           cl_event events[2], double *device_ns, km_error *error)
{
    const uint64_t count = iterations * (uint64_t)work.launch_count;
    for (uint64_t i = 0; i < count; i++) {
        const km_gpu_launch *launch = &work.launches[i % (uint64_t)work.launch_count];
        const size_t threads = (size_t)launch->threads, all = threads * (size_t)launch->groups;
        KM_OPENCL_TRY(clEnqueueNDRangeKernel(queue, launch->kernel, 1, NULL, &all, &threads, 0,
                                             NULL,
                                             !device_ns       ? NULL
                                             : i == 0         ? &events[0]
                                             : i == count - 1 ? &events[1]
                                                              : NULL),
                      error);
        if ((i + 1) % MOST_QUEUED == 0 || i == count - 1)
            KM_OPENCL_TRY(clFinish(queue), error);
    }
    if (!device_ns)
        return KM_OK;
    cl_ulong start_ns = 0, end_ns = 0;
    KM_OPENCL_TRY(clGetEventProfilingInfo(events[0], CL_PROFILING_COMMAND_START, sizeof start_ns,
                                          &start_ns, NULL),
                  error);
    KM_OPENCL_TRY(clGetEventProfilingInfo(events[count > 1], CL_PROFILING_COMMAND_END,
                                          sizeof end_ns, &end_ns, NULL),
                  error);
    *device_ns = (double)(end_ns - start_ns);
    return KM_OK;
}

km_status km_gpu_run(km_gpu *gpu, km_gpu_work work, uint64_t iterations, double *device_ns,
                     km_error *error)
{
    cl_event events[2] = {NULL, NULL};
    const km_status status =
        run_timed(((km_opencl *)gpu)->queue, work, iterations, events, device_ns, error);
    for (int i = 0; i < 2; i++)
        if (events[i])
            (void)clReleaseEvent(events[i]);
    return status;
}
