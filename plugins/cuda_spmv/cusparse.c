/* cuSPARSE's generic SpMV, preprocessed where the release can: CSR, COO and sliced ELL. */
#include "vendor.h"

#include "formats/classic.h"

#define PRODUCT(library)                                                                           \
    (library)->handle, (library)->operation, &(library)->alpha, (library)->matrix, (library)->x,   \
        &(library)->beta, (library)->y, (library)->sum_type, (library)->algorithm

static km_status enqueue(void *opened, km_error *error)
{
    const km_cusparse *library = opened;
    return km_cusparse_status(cusparseSpMV(PRODUCT(library), library->workspace), "cusparseSpMV",
                              error);
}

km_status km_cusparse_finish(km_cusparse *library, int64_t rows, int64_t cols,
                             cusparseSpMVAlg_t algorithm, km_error *error)
{
    km_gpu_task *task = library->task;
    const bool transposed = library->operation == CUSPARSE_OPERATION_TRANSPOSE;
    size_t bytes = 0;
    library->algorithm = algorithm;
    KM_CUSPARSE_TRY(cusparseCreateDnVec(&library->x, transposed ? rows : cols, task->input.buffer,
                                        library->type),
                    error);
    KM_CUSPARSE_TRY(cusparseCreateDnVec(&library->y, transposed ? cols : rows, task->output.buffer,
                                        library->sum_type),
                    error);
    KM_CUSPARSE_TRY(cusparseSpMV_bufferSize(PRODUCT(library), &bytes), error);
    library->workspace = km_gpu_upload(task, NULL, (int64_t)bytes, 1).buffer;
    KM_TRY(task->status);
#if KM_HAS_CUSPARSE_PREPROCESS
    const cusparseStatus_t outcome = cusparseSpMV_preprocess(PRODUCT(library), library->workspace);
    if (outcome != CUSPARSE_STATUS_NOT_SUPPORTED)
        KM_TRY(km_cusparse_status(outcome, "cusparseSpMV_preprocess", error));
#endif
    task->work.enqueue = enqueue;
    return km_cuda_status(cudaStreamSynchronize(((km_cuda *)task->gpu)->stream),
                          "cudaStreamSynchronize", error);
}

static km_status build_csr(km_gpu_task *task, km_error *error)
{
    const km_spmv *matrix = km_matrix_of(task);
    km_cusparse *library = NULL;
    KM_TRY(km_cusparse_start(task, matrix, &library, error));
    if (!library)
        return KM_OK;
    KM_TRY(km_cusparse_upload_csr(library, matrix, error));
    return km_cusparse_finish(library, matrix->rows, matrix->cols,
                              km_choice_number(task->request, "alg") == 1 ? CUSPARSE_SPMV_CSR_ALG1
                                                                          : CUSPARSE_SPMV_CSR_ALG2,
                              error);
}

static km_status build_coo(km_gpu_task *task, km_error *error)
{
    const km_spmv *matrix = km_matrix_of(task);
    km_cusparse *library = NULL;
    km_coo coo;
    KM_TRY(km_cusparse_start(task, matrix, &library, error));
    if (!library)
        return KM_OK;
    KM_TRY(km_coo_build(&task->pool, matrix, 0, &coo, error));
    void *rows = KM_UPLOAD(task, coo.rows, coo.count).buffer,
         *columns = KM_UPLOAD(task, coo.columns, coo.count).buffer,
         *values = KM_UPLOAD_VALUES(task, coo.values, coo.count).buffer;
    KM_TRY(task->status);
    KM_CUSPARSE_TRY(cusparseCreateCoo(&library->matrix, matrix->rows, matrix->cols, coo.count, rows,
                                      columns, values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO,
                                      library->type),
                    error);
    return km_cusparse_finish(library, matrix->rows, matrix->cols,
                              km_choice_number(task->request, "alg") == 1 ? CUSPARSE_SPMV_COO_ALG1
                                                                          : CUSPARSE_SPMV_COO_ALG2,
                              error);
}

static km_status build_sell(km_gpu_task *task, km_error *error)
{
#if KM_HAS_CUSPARSE_SELL
    const km_spmv *matrix = km_matrix_of(task);
    km_cusparse *library = NULL;
    km_sell sell;
    KM_TRY(km_cusparse_start(task, matrix, &library, error));
    if (!library)
        return KM_OK;
    KM_TRY(km_sell_build(&task->pool, task->request, km_option_of(task->request, "height"), 1,
                         &sell, error));
    void *offsets = KM_UPLOAD(task, sell.offsets, sell.slices + 1).buffer,
         *columns = KM_UPLOAD(task, sell.columns, sell.slots).buffer,
         *values = KM_UPLOAD_VALUES(task, sell.values, sell.slots).buffer;
    KM_TRY(task->status);
    KM_CUSPARSE_TRY(cusparseCreateSlicedEll(&library->matrix, matrix->rows, matrix->cols,
                                            matrix->nnz, sell.slots, sell.height, offsets, columns,
                                            values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                            CUSPARSE_INDEX_BASE_ZERO, library->type),
                    error);
    return km_cusparse_finish(library, matrix->rows, matrix->cols, CUSPARSE_SPMV_SELL_ALG1, error);
#else
    (void)task;
    return KM_FAIL(error, KM_UNAVAILABLE,
                   "cuSPARSE has sliced ELL from CUDA 12.1 on; rebuild with a newer toolkit");
#endif
}

static const km_option algorithm =
    KM_CHOICE_OPTION("alg", "*", KM_WORDS("1", "2"), "cuSPARSE's ALG1 or ALG2", NULL);
static const km_option height = KM_INTEGER_OPTION("height", "32", 1, 1024, "rows of a slice", NULL);

const km_kernel km_cusparse_csr =
    KM_CUSPARSE_SPMV(km_all_precisions, build_csr, .name = "cusparse_csr", .help = "cuSPARSE's CSR",
                     .options = KM_OPTIONS(&algorithm, &km_transposing_option));
const km_kernel km_cusparse_coo =
    KM_CUSPARSE_SPMV(km_all_precisions, build_coo, .name = "cusparse_coo", .help = "cuSPARSE's COO",
                     .options = KM_OPTIONS(&algorithm, &km_transposing_option));
const km_kernel km_cusparse_sell = KM_CUSPARSE_SPMV(
    km_all_precisions, build_sell, .name = "cusparse_sell", .help = "cuSPARSE's sliced ELL",
    .options = KM_OPTIONS(&height, &km_vendor_padding_option));
