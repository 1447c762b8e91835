/* The stream kernel of CUDA and OpenCL. */
#include "stream/kernels.h"

#include <kmeter/stream.h>

enum { VECTOR_BYTES = 16, DOT_GROUPS_PER_UNIT = 8 };

static km_status build(km_gpu_task *task, km_error *error)
{
    static const char *const names[] = {"stream_copy", "stream_scale", "stream_add",
                                        "stream_triad"};
    const km_stream *stream = task->request->problem->data;
    if (stream->elements > INT32_MAX / 2)
        return KM_FAIL(error, KM_UNSUPPORTED,
                       "%lld elements are beyond this kernel's 32-bit offsets",
                       (long long)stream->elements);
    const int64_t groups =
        km_gpu_groups_for(task, km_divide_up(stream->elements * task->value_bytes, VECTOR_BYTES));
    const km_gpu_argument count = KM_INT(stream->elements), c_offset = KM_INT(stream->c_offset);
    const km_gpu_argument scalar = km_gpu_real_argument(task, stream->scalar);
    if (stream->operation != KM_STREAM_DOT)
        return km_gpu_add_launch(task, (km_gpu_launch){"stream", names[stream->operation], groups,
                                                       KM_ARGUMENTS(count, c_offset, scalar,
                                                                    task->input, task->output)});
    /* A CPU runs a group's threads one after the other, so each should read only neighbours. */
    const int64_t parts = task->gpu->is_cpu
                              ? groups
                              : KM_LESSER(groups, (int64_t)task->gpu->units * DOT_GROUPS_PER_UNIT);
    const km_gpu_argument sums = KM_UPLOAD_VALUES(task, NULL, parts);
    (void)km_gpu_add_launch(
        task, (km_gpu_launch){"stream", "stream_dot", parts, .local_bytes = km_gpu_scratch(task, 1),
                              KM_ARGUMENTS(count, c_offset, task->input, sums)});
    return km_gpu_add_launch(
        task, (km_gpu_launch){"stream", "stream_total", 1, .local_bytes = km_gpu_scratch(task, 1),
                              KM_ARGUMENTS(KM_INT(parts), sums, task->output)});
}

const km_kernel km_gpu_stream = KM_GPU_KERNEL("stream", KM_STREAM_VERSION, build, .name = "stream",
                                              .help = "16 bytes a thread");
