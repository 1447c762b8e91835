/* Hands a matrix to MKL, and to its inspector. */
#include "matrix.h"

const struct matrix_descr km_general = {.type = SPARSE_MATRIX_TYPE_GENERAL};

km_status km_mkl_status(sparse_status_t outcome, const char *call, km_error *error)
{
    const km_status status = outcome == SPARSE_STATUS_ALLOC_FAILED    ? KM_OUT_OF_MEMORY
                             : outcome == SPARSE_STATUS_NOT_SUPPORTED ? KM_UNSUPPORTED
                                                                      : KM_ERROR;
    return outcome == SPARSE_STATUS_SUCCESS
               ? KM_OK
               : KM_FAIL(error, status, "%s failed with status %d", call, outcome);
}

static void destroy(km_cpu_task *task)
{
    (void)mkl_sparse_destroy(km_mkl_handle(task));
}

static sparse_status_t create(const km_cpu_task *task, const km_spmv *matrix, km_cpu_csr_arrays csr)
{
#define CREATE(function)                                                                           \
    function(&((km_mkl_matrix *)task->format)->handle, SPARSE_INDEX_BASE_ZERO,                     \
             (MKL_INT)matrix->rows, (MKL_INT)matrix->cols, csr.offsets, csr.offsets + 1,           \
             csr.columns, csr.values)
    if (task->precision->is_complex)
        return task->precision->id == KM_C64 ? CREATE(mkl_sparse_c_create_csr)
                                             : CREATE(mkl_sparse_z_create_csr);
    return task->precision->id == KM_F32 ? CREATE(mkl_sparse_s_create_csr)
                                         : CREATE(mkl_sparse_d_create_csr);
}

static km_status inspect(const km_cpu_task *task, km_mkl_use use, km_error *error)
{
    const sparse_status_t hinted = use.hint(task);
    KM_TRY(km_mkl_status(hinted, "MKL's hint", error));
    KM_TRY(km_mkl_status(mkl_sparse_set_memory_hint(km_mkl_handle(task), SPARSE_MEMORY_AGGRESSIVE),
                         "mkl_sparse_set_memory_hint", error));
    return km_mkl_status(mkl_sparse_optimize(km_mkl_handle(task)), "mkl_sparse_optimize", error);
}

static km_status set_up(km_cpu_task *task, km_mkl_use use, km_setup *setup, km_error *error)
{
    int buffers = 0;
    const MKL_INT64 before = mkl_mem_stat(&buffers);
    km_cpu_csr_arrays csr;
    KM_TAKE_SIZED(&task->pool, task->format, 1, use.format_bytes, error);
    KM_TRY(km_cpu_copy_matrix(task, use.matrix, &csr, error));
    mkl_set_dynamic(0);
    mkl_set_num_threads(task->threads);
    KM_TRY(km_mkl_status(create(task, use.matrix, csr), "mkl_sparse_create_csr", error));
    task->call = use.call;
    task->close = destroy;
    if (use.hint) {
        KM_TRY(inspect(task, use, error));
        setup->memory_bytes = (uint64_t)KM_GREATER(mkl_mem_stat(&buffers) - before, 0);
    }
    return use.prepare ? use.prepare(task, error) : KM_OK;
}

km_status km_mkl_build(km_cpu_task *task, km_mkl_use use, km_setup *setup, km_error *error)
{
    if (!use.matrix->nnz && km_beta_of(use.matrix) != 0)
        return KM_FAIL(error, KM_UNSUPPORTED, "MKL refuses a matrix without entries");
    KM_TRY(use.matrix->nnz ? set_up(task, use, setup, error) : km_cpu_zero_output(task));
    return km_cpu_report_threads(task, setup, error);
}
