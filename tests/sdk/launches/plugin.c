/* Kernels that compute stream's `scale`, each by another feature of gpu/task.h. This is built for
 * every API. */
#include "gpu/task.h"

#include <kmeter/stream.h>

static const km_stream *stream_of(const km_gpu_task *task)
{
    return task->request->problem->data;
}

static km_gpu_launch scaling(km_gpu_task *task, double factor, km_gpu_argument from,
                             km_gpu_argument to)
{
    const int64_t count = stream_of(task)->elements;
    return (km_gpu_launch){
        "scale", "scale", km_gpu_groups_for(task, count),
        KM_ARGUMENTS(KM_INT(count), km_gpu_real_argument(task, factor), from, to)};
}

/* Every size differs from the others, so that two that are swapped leave elements out. */
static km_status build_three_dimensions(km_gpu_task *task, km_error *error)
{
    km_gpu_launch launch = scaling(task, stream_of(task)->scalar, task->input, task->output);
    (void)error;
    launch.name = "scale_in_3d";
    launch.threads = 8;
    launch.threads_y = 4;
    launch.threads_z = 2;
    launch.groups = 3;
    launch.groups_y = 5;
    launch.groups_z = km_divide_up(stream_of(task)->elements, 8 * 4 * 2 * 3 * 5);
    return km_gpu_add_launch(task, launch);
}

/* Passes the vector through more buffers and launches than a task starts with. */
static km_status build_long_chain(km_gpu_task *task, km_error *error)
{
    km_gpu_argument from = task->input;
    (void)error;
    for (int i = 0; i < 9; i++) {
        for (int unused = 0; unused < 3; unused++)
            (void)KM_UPLOAD_VALUES(task, NULL, 1);
        const km_gpu_argument to = KM_UPLOAD_VALUES(task, NULL, stream_of(task)->elements);
        (void)km_gpu_add_launch(task, scaling(task, -1, from, to));
        from = to;
    }
    return km_gpu_add_launch(task, scaling(task, -stream_of(task)->scalar, from, task->output));
}

/* Stands for a library: scales a device buffer into the output, by way of the host. */
struct library {
    km_gpu_task *task;
    void *source;
    double factor, numbers[];
};

static km_status enqueue(void *opened, km_error *error)
{
    struct library *library = opened;
    const km_gpu_task *task = library->task;
    const uint64_t bytes = task->request->problem->output_bytes;
    KM_TRY(km_gpu_read(task->gpu, library->source, library->numbers, bytes, error));
    for (int64_t i = 0; i < stream_of(task)->elements; i++)
        km_put(task->precision, library->numbers, i,
               library->factor * km_load(task->precision, library->numbers, i));
    return km_gpu_write(task->gpu, task->output.buffer, library->numbers, bytes, error);
}

static km_status use_library(km_gpu_task *task, km_gpu_argument source, double factor,
                             km_error *error)
{
    struct library *library = malloc(sizeof *library + task->request->problem->output_bytes);
    if (!library)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "no memory");
    *library = (struct library){task, source.buffer, factor};
    task->work.enqueue = enqueue;
    task->work.library = library;
    task->close_library = free;
    return KM_OK;
}

static km_status build_library(km_gpu_task *task, km_error *error)
{
    return use_library(task, task->input, stream_of(task)->scalar, error);
}

static km_status build_launch_then_library(km_gpu_task *task, km_error *error)
{
    KM_TRY(km_gpu_add_launch(task, scaling(task, 2, task->input, task->output)));
    return use_library(task, task->output, stream_of(task)->scalar / 2, error);
}

static km_status build_too_many_groups(km_gpu_task *task, km_error *error)
{
    km_gpu_launch launch = scaling(task, 1, task->input, task->output);
    (void)error;
    launch.groups_y = KM_MOST_GROUPS_YZ + 1;
    return km_gpu_add_launch(task, launch);
}

#define KERNEL(kernel)                                                                             \
    &(const km_kernel)KM_GPU_KERNEL("stream", KM_STREAM_VERSION, build_##kernel, .name = #kernel)

static const km_kernel *const kernels[] = {KERNEL(three_dimensions), KERNEL(long_chain),
                                           KERNEL(library),          KERNEL(launch_then_library),
                                           KERNEL(too_many_groups),  NULL};

KM_DEFINE_GPU_PLUGIN(.name = "launches", .kernels = kernels)
