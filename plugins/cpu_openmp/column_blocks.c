/* Column blocks on the CPU: a block's rows of y fill half of a core's cache. */
#include "formats/column_blocks.h"
#include "kernels.h"

static km_status build(km_cpu_task *task, km_setup *setup, km_error *error)
{
    const km_column_shape shape = {
        task->threads,
        KM_LESSER(km_private_cache_bytes(task->request) / 2 / task->value_bytes, KM_NO_SLOT),
        false};
    KM_TRY(KM_CHOOSE_BODY(task, column_blocks, setup, error));
    KM_TAKE_SIZED(&task->pool, task->format, 1, sizeof(km_column_blocks), error);
    return km_column_blocks_build(&task->pool, km_matrix_of(task), shape, task->format, error);
}

const km_kernel km_cpu_column_blocks = KM_CPU_SPMV(
    build, .name = "column_blocks", .help = "blocks of rows sorted by column, for a large x",
    .options = KM_OPTIONS(&km_threads_option, &km_isa_option));
