/* Column blocks on CUDA and OpenCL: y in local memory, as much of it as the device has. */
#include "spmv/kernels.h"

#include "formats/column_blocks.h"

enum { RESERVED_BYTES = 1024, MOST_THREADS = 1024 };

static km_status build(km_gpu_task *task, km_error *error)
{
    const km_gpu *gpu = task->gpu;
    const int per_unit = km_option_of(task->request, "per_unit"),
              threads = km_option_of(task->request, "threads");
    const km_column_shape shape = {
        (int64_t)gpu->units * per_unit,
        KM_LESSER((gpu->local_bytes - RESERVED_BYTES) / task->value_bytes, KM_NO_SLOT), true};
    if ((task->value_bytes > sizeof(int32_t) && !gpu->has_wide_atomics) || shape.slots < 1)
        return KM_FAIL(error, KM_UNSUPPORTED,
                       "the device has no atomics of this width in local memory");
    km_column_blocks built;
    KM_TRY(km_column_blocks_build(&task->pool, km_matrix_of(task), shape, &built, error));
    const int64_t entries = built.chunks * KM_CHUNK;
    return km_gpu_add_launch(
        task, (km_gpu_launch){"column_blocks", built.high ? "wide_column_blocks" : "column_blocks",
                              built.count, KM_LESSER(threads, gpu->largest_group) / 32 * 32,
                              built.most_slots * task->value_bytes,
                              KM_ARGUMENTS(KM_UPLOAD(task, built.blocks, built.count + 1),
                                           KM_UPLOAD(task, built.spreads, built.spread_count),
                                           KM_UPLOAD(task, built.bases, built.chunks),
                                           KM_UPLOAD(task, built.indices, entries),
                                           KM_UPLOAD(task, built.high, built.high ? entries : 0),
                                           KM_UPLOAD_VALUES(task, built.values, entries),
                                           task->input, KM_GPU_OUTPUT(task))});
}

static const km_option per_unit = KM_INTEGER_OPTION(
    "per_unit", "1", 1, 64, "blocks for each of the device's units, at least", NULL);
static const km_option threads =
    KM_INTEGER_OPTION("threads", "1024", 32, MOST_THREADS, "of a block, at most", NULL);

const km_kernel km_gpu_column_blocks = KM_GPU_SPMV(
    build, .name = "column_blocks", .help = "blocks of rows sorted by column, y in local memory",
    .options = KM_OPTIONS(&per_unit, &threads));
