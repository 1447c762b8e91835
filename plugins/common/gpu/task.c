/* The vtable of every CUDA, OpenCL and GLSL kernel. */
#include "gpu/task.h"

#include <stdlib.h>

enum { LEAST_BUFFER_BYTES = 16 }; /* OpenCL has no empty buffers */

km_gpu_argument km_gpu_upload(km_gpu_task *task, const void *source, int64_t count, size_t size)
{
    const uint64_t bytes = (uint64_t)count * size;
    km_gpu_argument argument = {sizeof(void *), .buffer = NULL};
    if (task->status == KM_OK && task->buffer_count == KM_MOST_BUFFERS)
        task->status = KM_FAIL(task->error, KM_ERROR, "the kernel has too many buffers");
    if (task->status == KM_OK)
        task->status = km_gpu_allocate(task->gpu, KM_GREATER(bytes, LEAST_BUFFER_BYTES),
                                       &argument.buffer, task->error);
    if (task->status != KM_OK)
        return argument;
    task->buffers[task->buffer_count++] = argument.buffer;
    task->setup->memory_bytes += bytes;
    if (source && bytes)
        task->status = km_gpu_write(task->gpu, argument.buffer, source, bytes, task->error);
    return argument;
}

km_status km_gpu_add_launch(km_gpu_task *task, km_gpu_launch launch)
{
    if (task->status != KM_OK || launch.groups == 0)
        return task->status;
    if (launch.local_bytes > task->gpu->local_bytes)
        return task->status =
                   KM_FAIL(task->error, KM_UNSUPPORTED,
                           "the kernel needs %lld bytes of local memory, and the device has %lld",
                           (long long)launch.local_bytes, (long long)task->gpu->local_bytes);
    if (task->work.launch_count == KM_MOST_LAUNCHES)
        return task->status = KM_FAIL(task->error, KM_ERROR, "the kernel has too many launches");
    launch.threads = launch.threads ? launch.threads : task->gpu->group;
    launch.value_bytes = task->value_bytes;
    task->launches[task->work.launch_count] = launch;
    return task->status =
               km_gpu_prepare(task->gpu, &task->launches[task->work.launch_count++], task->error);
}

int64_t km_gpu_groups_for(const km_gpu_task *task, int64_t count)
{
    return km_divide_up(count, task->gpu->group);
}

int64_t km_gpu_scratch(const km_gpu_task *task, int64_t numbers)
{
    return numbers * task->gpu->group * task->value_bytes;
}

km_status km_gpu_task_setup(const km_case *request, km_setup *setup, km_error *error)
{
    km_gpu_task *task = NULL;
    KM_NEW_STATE(task, setup, error);
    *task = (km_gpu_task){.gpu = request->device,
                          .request = request,
                          .value_bytes = strcmp(request->problem->precision, "f64") == 0 ? 8 : 4,
                          .work.launches = task->launches,
                          .setup = setup,
                          .error = error};
    KM_TRY(km_gpu_select(task->gpu, task->value_bytes, error));
    task->input = km_gpu_upload(task, NULL, (int64_t)request->problem->input_bytes, 1);
    task->output = km_gpu_upload(task, NULL, (int64_t)request->problem->output_bytes, 1);
    KM_TRY(task->status);
    setup->memory_bytes = 0;
    const km_status status = ((const km_gpu_kernel *)request->kernel_data)->build(task, error);
    km_pool_free(&task->pool);
    return status != KM_OK ? status : task->status;
}

km_status km_gpu_task_run(void *state, uint64_t iterations, km_timing *timing, km_error *error)
{
    const km_gpu_task *task = state;
    return task->work.launch_count || task->work.enqueue
               ? km_gpu_run(task->gpu, task->work, iterations, &timing->device_ns, error)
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

/* Reads a buffer of several times the cache. Writing would leave dirty lines for the kernel to pay
 * for. */
km_status km_gpu_task_evict(void *state, km_error *error)
{
    km_gpu *gpu = ((km_gpu_task *)state)->gpu;
    const int64_t bytes = km_round_up((gpu->is_cpu ? 2 : 4) * gpu->cache_bytes, 1 << 20),
                  words = bytes / 16;
    const bool fresh = !gpu->eviction_buffer;
    if (fresh)
        KM_TRY(km_gpu_allocate(gpu, (uint64_t)bytes, &gpu->eviction_buffer, error));
    km_gpu_launch launch = {
        "evict",
        "evict",
        words / gpu->group,
        gpu->group,
        .value_bytes = 4,
        KM_ARGUMENTS({sizeof(void *), .buffer = gpu->eviction_buffer}, KM_INT(fresh))};
    km_status status = km_gpu_prepare(gpu, &launch, error);
    if (status == KM_OK)
        status = km_gpu_run(gpu, (km_gpu_work){&launch, 1}, 1, NULL, error);
    km_gpu_release(&launch);
    return status == KM_OK && fresh ? km_gpu_task_evict(state, error) : status;
}

void km_gpu_task_teardown(void *state)
{
    km_gpu_task *task = state;
    if (task->close_library)
        task->close_library(task->work.library);
    for (int i = 0; i < task->work.launch_count; i++)
        km_gpu_release(&task->launches[i]);
    for (int i = 0; i < task->buffer_count; i++)
        km_gpu_free(task->buffers[i]);
    free(task);
}
