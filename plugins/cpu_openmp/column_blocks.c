/* Column blocks on the CPU: a block's rows of y fill half of a core's cache. */
#include "kernels.h"

/* An x that is so many times a core's cache is worth the instructions that fetch it ahead. */
enum { FAR_CACHES = 4 };

static km_status build(km_cpu_task *task, km_setup *setup, km_error *error)
{
    const km_column_shape shape = {
        task->threads,
        KM_LESSER(km_private_cache_bytes(task->request) / 2 / task->value_bytes, KM_NO_SLOT),
        false};
    KM_TRY(KM_CHOOSE_BODY(task, column_blocks, setup, error));
    km_cpu_blocks_format *format = NULL;
    KM_TAKE(&task->pool, format, 1, error);
    task->format = format;
    format->fetches = task->request->problem->input_bytes >
                      FAR_CACHES * (uint64_t)km_private_cache_bytes(task->request);
    KM_TRY(km_column_blocks_build(&task->pool, km_matrix_of(task), shape, &format->blocks, error));
    if (km_is_scaled(km_matrix_of(task)))
        KM_TAKE_SIZED(&task->pool, format->slots, task->threads * format->blocks.most_slots,
                      task->value_bytes, error);
    return KM_OK;
}

const km_kernel km_cpu_column_blocks =
    KM_OWN_SPMV(km_both_precisions, build, .name = "column_blocks",
                .help = "blocks of rows sorted by column, for a large x",
                .options = KM_OPTIONS(&km_threads_option, &km_isa_option));
