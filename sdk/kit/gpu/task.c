/* The km_kernel functions for a kernel on CUDA, OpenCL or GLSL. */
#include "gpu/task.h"

#include "gpu/backend.h"
#include "product.h"

enum { LEAST_BUFFER_BYTES = 16 }; /* OpenCL has no empty buffers */

static km_status resize_buffers(km_gpu_task *task, int capacity)
{
    km_gpu_buffer *buffers = realloc(task->buffers, (size_t)capacity * sizeof *buffers);
    if (!buffers)
        return KM_FAIL(task->error, KM_OUT_OF_MEMORY, "the host has no memory left");
    task->buffers = buffers;
    task->buffer_capacity = capacity;
    return KM_OK;
}

static km_status resize_launches(km_gpu_task *task, int capacity)
{
    km_gpu_launch *launches = realloc(task->launches, (size_t)capacity * sizeof *launches);
    if (!launches)
        return KM_FAIL(task->error, KM_OUT_OF_MEMORY, "the host has no memory left");
    task->work.launches = task->launches = launches;
    task->launch_capacity = capacity;
    for (int i = 0; i < task->work.launch_count; i++)
        km_gpu_set_addresses(&launches[i]);
    return KM_OK;
}

static km_status upload(km_gpu_task *task, const void *source, uint64_t bytes, void **buffer)
{
    const uint64_t start_ns = km_services->now_ns();
    if (task->buffer_count == task->buffer_capacity)
        KM_TRY(resize_buffers(task, 2 * task->buffer_capacity));
    KM_TRY(km_gpu_allocate(task->gpu, KM_GREATER(bytes, LEAST_BUFFER_BYTES), buffer, task->error));
    task->buffers[task->buffer_count++] = (km_gpu_buffer){*buffer, bytes};
    task->setup->memory_bytes += bytes;
    if (!source || !bytes)
        return KM_OK;
    KM_TRY(km_gpu_write(task->gpu, *buffer, source, bytes, task->error));
    km_add_setup_times(task->setup, km_services->now_ns() - start_ns, 0);
    return KM_OK;
}

km_gpu_argument km_gpu_upload(km_gpu_task *task, const void *source, int64_t count, size_t size)
{
    void *buffer = NULL;
    if (task->status == KM_OK)
        task->status = upload(task, source, (uint64_t)count * size, &buffer);
    return km_gpu_buffer_argument(buffer);
}

void km_gpu_discard(km_gpu_task *task, km_gpu_argument buffer)
{
    for (int i = 0; i < task->buffer_count; i++) {
        if (task->buffers[i].handle != buffer.buffer)
            continue;
        km_gpu_free(buffer.buffer);
        task->setup->memory_bytes -= task->buffers[i].bytes;
        task->buffers[i] = task->buffers[--task->buffer_count];
        return;
    }
}

km_gpu_argument km_gpu_real_argument(const km_gpu_task *task, double value)
{
    return km_needs_double(task->precision) ? km_gpu_f64_argument(value)
                                            : km_gpu_f32_argument((float)value);
}

static km_status append_launch(km_gpu_task *task, const km_gpu_launch *launch)
{
    if (launch->local_bytes > task->gpu->local_bytes)
        return KM_FAIL(task->error, KM_UNSUPPORTED,
                       "the kernel needs %lld bytes of local memory, and the device has %lld",
                       (long long)launch->local_bytes, (long long)task->gpu->local_bytes);
    if (task->work.launch_count == task->launch_capacity)
        KM_TRY(resize_launches(task, 2 * task->launch_capacity));
    km_gpu_launch *added = &task->launches[task->work.launch_count++];
    *added = *launch;
    return km_gpu_prepare(task->gpu, added, task->error);
}

km_status km_gpu_add_launch(km_gpu_task *task, km_gpu_launch launch)
{
    launch.threads = launch.threads ? launch.threads : task->gpu->group;
    launch.value_bytes = launch.precision ? launch.precision->bytes : task->value_bytes;
    launch.precision = launch.precision ? launch.precision : task->precision;
    if (task->status == KM_OK && launch.groups != 0)
        task->status = append_launch(task, &launch);
    return task->status;
}

km_status km_gpu_launch_now(km_gpu_task *task, km_gpu_launch launch)
{
    const int position = task->work.launch_count;
    if (km_gpu_add_launch(task, launch) != KM_OK || task->work.launch_count == position)
        return task->status;
    const km_gpu_work work = {.launches = &task->launches[position], .launch_count = 1};
    task->status = km_gpu_run(task->gpu, work, 1, NULL, task->error);
    km_gpu_release(&task->launches[--task->work.launch_count]);
    return task->status;
}

int64_t km_gpu_groups_for(const km_gpu_task *task, int64_t count)
{
    return km_divide_up(count, task->gpu->group);
}

uint32_t km_gpu_sum_bytes(const km_gpu_task *task)
{
    return task->precision ? km_precision_of_sums(task->precision)->bytes : task->value_bytes;
}

int64_t km_gpu_scratch(const km_gpu_task *task, int64_t numbers)
{
    return numbers * task->gpu->group * km_gpu_sum_bytes(task);
}

static bool has_work(const km_gpu_task *task)
{
    return task->work.launch_count || task->work.enqueue;
}

km_status km_gpu_task_setup(const km_case *request, km_setup *setup, km_error *error)
{
    km_gpu_task *task = NULL;
    KM_NEW_STATE(task, setup, error);
    const km_precision *precision = km_precision_named(request->problem->precision);
    *task = (km_gpu_task){.gpu = request->device,
                          .request = request,
                          .value_bytes = precision ? precision->bytes : sizeof(float),
                          .setup = setup,
                          .error = error,
                          .precision = precision};
    KM_TRY(km_copy_transpose(&task->request, &task->transpose, error));
    KM_TRY(resize_buffers(task, KM_MOST_BUFFERS));
    KM_TRY(resize_launches(task, KM_MOST_LAUNCHES));
    KM_TRY(km_gpu_make_current(task->gpu, precision, error));
    task->input = km_gpu_upload(task, NULL, (int64_t)request->problem->input_bytes, 1);
    task->output = km_gpu_upload(task, NULL, (int64_t)request->problem->output_bytes, 1);
    KM_TRY(task->status);
    setup->memory_bytes = 0; /* which leaves out the two vectors */
    const km_status status = ((const km_gpu_kernel *)request->kernel_data)->build(task, error);
    km_pool_free(&task->pool);
    KM_TRY(status != KM_OK ? status : task->status);
    return km_wants_graph(request) && has_work(task)
               ? task->gpu->record(task->gpu, &task->work, error)
               : KM_OK;
}

km_status km_gpu_task_run(void *state, uint64_t iterations, km_timing *timing, km_error *error)
{
    const km_gpu_task *task = state;
    return has_work(task) ? km_gpu_run(task->gpu, task->work, iterations, &timing->device_ns, error)
                          : KM_OK;
}

km_status km_gpu_task_verify(void *state, void *output, km_error *error)
{
    const km_gpu_task *task = state;
    const uint64_t bytes = task->request->problem->output_bytes;
    return bytes ? km_gpu_read(task->gpu, task->output.buffer, output, bytes, error) : KM_OK;
}

km_status km_gpu_task_write(void *state, uint32_t vector, const void *bytes, km_error *error)
{
    const km_gpu_task *task = state;
    const km_problem *problem = task->request->problem;
    const uint64_t count = vector == KM_INPUT ? problem->input_bytes : problem->output_bytes;
    return count ? km_gpu_write(task->gpu, (vector == KM_INPUT ? task->input : task->output).buffer,
                                bytes, count, error)
                 : KM_OK;
}

/* Runs evict.cl over the eviction buffer, to zero it or to read it. */
static km_status sweep(km_gpu *gpu, int64_t bytes, bool zero, km_error *error)
{
    enum { THREAD_BYTES = 16 };
    km_gpu_launch launch = {
        "evict",
        "evict",
        bytes / THREAD_BYTES / gpu->group,
        gpu->group,
        .precision = km_precision_at(KM_F32),
        KM_ARGUMENTS(km_gpu_buffer_argument(gpu->eviction_buffer), KM_INT(zero))};
    km_status status = km_gpu_prepare(gpu, &launch, error);
    if (status == KM_OK)
        status =
            km_gpu_run(gpu, (km_gpu_work){.launches = &launch, .launch_count = 1}, 1, NULL, error);
    km_gpu_release(&launch);
    return status;
}

/* Reads a buffer of several times the cache's size. Writing it would leave dirty lines, and the
 * kernel would pay for writing them back. */
km_status km_gpu_task_evict(void *state, km_error *error)
{
    km_gpu *gpu = ((km_gpu_task *)state)->gpu;
    const int64_t bytes = KM_GREATER(km_round_up((gpu->is_cpu ? 2 : 4) * gpu->cache_bytes, 1 << 20),
                                     gpu->least_eviction_bytes);
    if (!gpu->eviction_buffer) {
        KM_TRY(km_gpu_allocate(gpu, (uint64_t)bytes, &gpu->eviction_buffer, error));
        KM_TRY(sweep(gpu, bytes, true, error));
    }
    return sweep(gpu, bytes, false, error);
}

void km_gpu_task_teardown(void *state)
{
    km_gpu_task *task = state;
    if (task->work.graphs)
        task->work.free_graphs(task->work.graphs);
    if (task->close_library)
        task->close_library(task->work.library);
    for (int i = 0; i < task->work.launch_count; i++)
        km_gpu_release(&task->launches[i]);
    for (int i = 0; i < task->buffer_count; i++)
        km_gpu_free(task->buffers[i].handle);
    km_pool_free(&task->transpose);
    free(task->launches);
    free(task->buffers);
    free(task);
}
