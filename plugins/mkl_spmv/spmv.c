/* MKL's SpMV. */
#include "matrix.h"

static sparse_operation_t operation_of(const km_cpu_task *task)
{
    return km_is_transposed(task->request->problem->data) ? SPARSE_OPERATION_TRANSPOSE
                                                          : SPARSE_OPERATION_NON_TRANSPOSE;
}

static sparse_status_t product(const km_cpu_task *task)
{
    const km_spmv *matrix = task->request->problem->data;
    const double alpha = km_alpha_of(matrix), beta = km_beta_of(matrix);
#define MULTIPLY(function, alpha, beta)                                                            \
    function(operation_of(task), alpha, km_mkl_handle(task), km_general, task->input, beta,        \
             task->output)
    switch (task->precision->id) {
    case KM_F32:
        return MULTIPLY(mkl_sparse_s_mv, (float)alpha, (float)beta);
    case KM_C64:
        return MULTIPLY(mkl_sparse_c_mv, (MKL_Complex8){(float)alpha}, (MKL_Complex8){(float)beta});
    case KM_C128:
        return MULTIPLY(mkl_sparse_z_mv, (MKL_Complex16){alpha}, (MKL_Complex16){beta});
    default:
        return MULTIPLY(mkl_sparse_d_mv, alpha, beta);
    }
}

static km_status multiply(km_cpu_task *task, km_error *error)
{
    return km_mkl_status(product(task), "mkl_sparse_mv", error);
}

static sparse_status_t hint(const km_cpu_task *task)
{
    return mkl_sparse_set_mv_hint(km_mkl_handle(task), operation_of(task), km_general,
                                  KM_EXPECTED_CALLS);
}

static km_status build(km_cpu_task *task, bool inspects, km_setup *setup, km_error *error)
{
    const km_mkl_use use = {task->request->problem->data, sizeof(km_mkl_matrix), multiply,
                            inspects ? hint : NULL};
    return km_mkl_build(task, use, setup, error);
}

KM_MKL_KERNELS(km_mkl_spmv, km_complex_precisions, "spmv", KM_SPMV_VERSION, build,
               .parameters = km_all_products,
               .options = KM_OPTIONS(&km_threads_option, &km_transposing_option));
