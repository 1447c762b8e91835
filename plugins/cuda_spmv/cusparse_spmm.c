/* cuSPARSE's SpMM on CSR, by each of its algorithms, preprocessed. */
#include "vendor.h"

#include <kmeter/spmm.h>

#define PRODUCT(library)                                                                           \
    (library)->handle, (library)->operation, CUSPARSE_OPERATION_NON_TRANSPOSE, &(library)->alpha,  \
        (library)->matrix, (library)->dense_x, &(library)->beta, (library)->dense_y,               \
        (library)->sum_type, (library)->dense_algorithm

static km_status enqueue(void *opened, km_error *error)
{
    const km_cusparse *library = opened;
    return km_cusparse_status(cusparseSpMM(PRODUCT(library), library->workspace), "cusparseSpMM",
                              error);
}

static km_status describe_dense(const km_spmm *problem, int64_t rows, void *buffer,
                                cudaDataType type, cusparseDnMatDescr_t *dense, km_error *error)
{
    const bool by_rows = problem->layout == KM_ROW_MAJOR;
    return km_cusparse_status(
        cusparseCreateDnMat(dense, rows, problem->k, by_rows ? problem->k : rows, buffer, type,
                            by_rows ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL),
        "cusparseCreateDnMat", error);
}

static km_status preprocess(km_cusparse *library, km_error *error)
{
    km_gpu_task *task = library->task;
    size_t bytes = 0;
    KM_CUSPARSE_TRY(cusparseSpMM_bufferSize(PRODUCT(library), &bytes), error);
    library->workspace = km_gpu_upload(task, NULL, (int64_t)bytes, 1).buffer;
    KM_TRY(task->status);
    const cusparseStatus_t outcome = cusparseSpMM_preprocess(PRODUCT(library), library->workspace);
    if (outcome != CUSPARSE_STATUS_NOT_SUPPORTED)
        KM_TRY(km_cusparse_status(outcome, "cusparseSpMM_preprocess", error));
    return km_cuda_status(cudaStreamSynchronize(((km_cuda *)task->gpu)->stream),
                          "cudaStreamSynchronize", error);
}

static km_status build(km_gpu_task *task, km_error *error)
{
    static const cusparseSpMMAlg_t algorithms[] = {CUSPARSE_SPMM_CSR_ALG1, CUSPARSE_SPMM_CSR_ALG2,
                                                   CUSPARSE_SPMM_CSR_ALG3};
    const km_spmm *problem = task->request->problem->data;
    km_cusparse *library = NULL;
    KM_TRY(km_cusparse_start(task, problem->matrix, &library, error));
    if (!library)
        return KM_OK;
    library->dense_algorithm = algorithms[km_option_of(task->request, "alg")];
    task->work.enqueue = enqueue;
    KM_TRY(km_cusparse_upload_csr(library, problem->matrix, error));
    KM_TRY(describe_dense(problem, problem->matrix->cols, task->input.buffer, library->type,
                          &library->dense_x, error));
    KM_TRY(describe_dense(problem, problem->matrix->rows, task->output.buffer, library->sum_type,
                          &library->dense_y, error));
    return preprocess(library, error);
}

static const km_option algorithm =
    KM_CHOICE_OPTION("alg", "*", KM_WORDS("1", "2", "3"), "cuSPARSE's CSR_ALG1, 2 or 3", NULL);

const km_kernel km_cusparse_spmm = KM_GPU_KERNEL_IN(
    km_half_precisions, NULL, "spmm", KM_SPMM_VERSION, build, .name = "cusparse_csr",
    .help = "cuSPARSE's CSR", .options = KM_OPTIONS(&algorithm));
