/* Opens and closes cuSPARSE for a task. */
#include "vendor.h"

#include <stdlib.h>

km_status km_cusparse_status(cusparseStatus_t outcome, const char *call, km_error *error)
{
    if (outcome == CUSPARSE_STATUS_SUCCESS)
        return KM_OK;
    const km_status status = outcome == CUSPARSE_STATUS_NOT_SUPPORTED  ? KM_UNSUPPORTED
                             : outcome == CUSPARSE_STATUS_ALLOC_FAILED ? KM_OUT_OF_MEMORY
                                                                       : KM_ERROR;
    return KM_FAIL(error, status, "%.*s: %s", (int)strcspn(call, "("), call,
                   cusparseGetErrorString(outcome));
}

km_status km_enqueue_zeroing(void *library, km_error *error)
{
    const km_gpu_task *task = library;
    return km_cuda_status(cudaMemsetAsync(task->output.buffer, 0,
                                          task->request->problem->output_bytes,
                                          ((km_cuda *)task->gpu)->stream),
                          "cudaMemsetAsync", error);
}

static void close_library(void *opened)
{
    km_cusparse *library = opened;
    if (library->matrix)
        (void)cusparseDestroySpMat(library->matrix);
    if (library->x)
        (void)cusparseDestroyDnVec(library->x);
    if (library->y)
        (void)cusparseDestroyDnVec(library->y);
    if (library->dense_x)
        (void)cusparseDestroyDnMat(library->dense_x);
    if (library->dense_y)
        (void)cusparseDestroyDnMat(library->dense_y);
    if (library->properties)
        (void)cusparseDestroyMatDescr(library->properties);
    if (library->handle)
        (void)cusparseDestroy(library->handle);
    free(library);
}

cudaDataType km_cuda_type(const km_precision *precision)
{
    static const cudaDataType types[] = {
        [KM_F32] = CUDA_R_32F,   [KM_F64] = CUDA_R_64F, [KM_F16] = CUDA_R_16F,
        [KM_BF16] = CUDA_R_16BF, [KM_C64] = CUDA_C_32F, [KM_C128] = CUDA_C_64F};
    return types[precision->id];
}

km_status km_cusparse_start(km_gpu_task *task, const km_spmv *matrix, km_cusparse **library,
                            km_error *error)
{
    const km_precision *sums = km_precision_of_sums(task->precision);
    *library = NULL;
    if (!matrix->nnz && km_beta_of(matrix) != 0)
        return KM_FAIL(error, KM_UNSUPPORTED, "cuSPARSE refuses a matrix without entries");
    if (!matrix->nnz) {
        task->work = (km_gpu_work){.enqueue = km_enqueue_zeroing, .library = task};
        return KM_OK;
    }
    KM_TRY(km_check_offsets(matrix->nnz, error));
    if (!(task->work.library = *library = malloc(sizeof **library)))
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "the host has no memory left");
    task->close_library = close_library;
    **library =
        (km_cusparse){.task = task,
                      .type = km_cuda_type(task->precision),
                      .sum_type = km_cuda_type(sums),
                      .operation = km_is_transposed(matrix) ? CUSPARSE_OPERATION_TRANSPOSE
                                                            : CUSPARSE_OPERATION_NON_TRANSPOSE};
    km_put(sums, &(*library)->alpha, 0, km_alpha_of(matrix));
    km_put(sums, &(*library)->beta, 0, km_beta_of(matrix));
    KM_CUSPARSE_TRY(cusparseCreate(&(*library)->handle), error);
    return km_cusparse_status(cusparseSetStream((*library)->handle, ((km_cuda *)task->gpu)->stream),
                              "cusparseSetStream", error);
}

km_status km_cusparse_upload_csr(km_cusparse *library, const km_spmv *matrix, km_error *error)
{
    km_gpu_csr csr;
    KM_TRY(km_gpu_upload_csr(library->task, matrix, &csr, error));
    return km_cusparse_status(cusparseCreateCsr(&library->matrix, matrix->rows, matrix->cols,
                                                matrix->nnz, csr.offsets.buffer, csr.columns.buffer,
                                                csr.values.buffer, CUSPARSE_INDEX_32I,
                                                CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO,
                                                library->type),
                              "cusparseCreateCsr", error);
}
