/* cuSPARSE's BSR, through the generic interface and through the older bsrmv. */
#include "vendor.h"

#include "formats/bsr.h"

#if KM_HAS_BSRMV
static km_status enqueue_bsrmv(void *opened, km_error *error)
{
    const km_cusparse *library = opened;
    const km_gpu_task *task = library->task;
#define BSRMV(function)                                                                            \
    function(library->handle, CUSPARSE_DIRECTION_ROW, CUSPARSE_OPERATION_NON_TRANSPOSE,            \
             library->block_rows, library->block_cols, library->block_count,                       \
             (const void *)&library->alpha, library->properties, library->blocks.values.buffer,    \
             library->blocks.offsets.buffer, library->blocks.columns.buffer, library->block,       \
             task->input.buffer, (const void *)&library->beta, task->output.buffer)
    return km_cusparse_status(task->precision->id == KM_F32 ? BSRMV(cusparseSbsrmv)
                                                            : BSRMV(cusparseDbsrmv),
                              "bsrmv", error);
}

static km_status use_bsrmv(km_cusparse *library, km_error *error)
{
    library->task->work.enqueue = enqueue_bsrmv;
    return km_cusparse_status(cusparseCreateMatDescr(&library->properties),
                              "cusparseCreateMatDescr", error);
}
#else
static km_status use_bsrmv(km_cusparse *library, km_error *error)
{
    (void)library;
    return KM_FAIL(error, KM_UNAVAILABLE, "this toolkit no longer has bsrmv; use api=generic");
}
#endif

static km_status use_generic(km_cusparse *library, km_error *error)
{
#if KM_HAS_GENERIC_BSR
    const int64_t block = library->block;
    KM_CUSPARSE_TRY(cusparseCreateBsr(&library->matrix, library->block_rows, library->block_cols,
                                      library->block_count, block, block,
                                      library->blocks.offsets.buffer,
                                      library->blocks.columns.buffer, library->blocks.values.buffer,
                                      CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                      CUSPARSE_INDEX_BASE_ZERO, library->type, CUSPARSE_ORDER_ROW),
                    error);
    return km_cusparse_finish(library, library->block_rows * block, library->block_cols * block,
                              CUSPARSE_SPMV_BSR_ALG1, error);
#else
    (void)library;
    return KM_FAIL(
        error, KM_UNAVAILABLE,
        "cusparseSpMV has BSR from CUDA 13.0 Update 1 on; api=bsrmv works with this toolkit");
#endif
}

/* Both vectors grow to whole blocks, and x is 0 there. */
static km_status pad_vectors(km_gpu_task *task, const km_bsr *bsr, km_error *error)
{
    const int64_t cols = bsr->block_cols * bsr->block;
    const uint64_t matrix_bytes = task->setup->memory_bytes;
    char *zeros = NULL;
    KM_TAKE(&task->pool, zeros, cols * task->value_bytes, error);
    task->input = KM_UPLOAD_VALUES(task, memset(zeros, 0, (size_t)cols * task->value_bytes), cols);
    task->output = KM_UPLOAD_VALUES(task, NULL, bsr->block_rows * bsr->block);
    task->setup->memory_bytes = matrix_bytes;
    return task->status;
}

static km_status build(km_gpu_task *task, km_error *error)
{
    km_cusparse *library = NULL;
    km_bsr bsr;
    KM_TRY(km_cusparse_start(task, km_matrix_of(task), &library, error));
    if (!library)
        return KM_OK;
    KM_TRY(km_bsr_build(&task->pool, task->request, km_choice_number(task->request, "block"), &bsr,
                        error));
    km_set_detail(task->setup, "block=%d", bsr.block);
    library->blocks = (km_gpu_csr){
        KM_UPLOAD(task, bsr.offsets, bsr.block_rows + 1), KM_UPLOAD(task, bsr.columns, bsr.count),
        KM_UPLOAD_VALUES(task, bsr.values, bsr.count * bsr.block * bsr.block)};
    library->block_rows = (int)bsr.block_rows;
    library->block_cols = (int)bsr.block_cols;
    library->block_count = (int)bsr.count;
    library->block = bsr.block;
    KM_TRY(pad_vectors(task, &bsr, error));
    return km_option_of(task->request, "api") == 0 ? use_generic(library, error)
                                                   : use_bsrmv(library, error);
}

static const km_option api = KM_CHOICE_OPTION("api", "*", KM_WORDS("generic", "bsrmv"),
                                              "cusparseSpMV, or the older cusparse?bsrmv", NULL);
static const km_option block =
    KM_CHOICE_OPTION("block", "auto", KM_WORDS("auto", "2", "3", "4", "5", "6", "7", "8"),
                     "rows and columns of a block; auto takes the fewest bytes", "auto", "3");

const km_kernel km_cusparse_bsr = KM_CUSPARSE_SPMV(
    km_both_precisions, build, .name = "cusparse_bsr", .help = "cuSPARSE's dense blocks",
    .options = KM_OPTIONS(&api, &block, &km_vendor_padding_option));
