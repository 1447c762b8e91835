/* MKL's SpMM. */
#include "matrix.h"

#include <kmeter/spmm.h>

static sparse_layout_t layout_of(const km_spmm *problem)
{
    return problem->layout == KM_ROW_MAJOR ? SPARSE_LAYOUT_ROW_MAJOR : SPARSE_LAYOUT_COLUMN_MAJOR;
}

static km_status multiply(km_cpu_task *task, km_error *error)
{
    const km_spmm *problem = task->request->problem->data;
    const bool by_rows = problem->layout == KM_ROW_MAJOR;
    const MKL_INT k = (MKL_INT)problem->k, x_stride = by_rows ? k : (MKL_INT)problem->matrix->cols,
                  y_stride = by_rows ? k : (MKL_INT)problem->matrix->rows;
#define MULTIPLY(function)                                                                         \
    function(SPARSE_OPERATION_NON_TRANSPOSE, 1, km_mkl_handle(task), km_general,                   \
             layout_of(problem), task->input, k, x_stride, 0, task->output, y_stride)
    return km_mkl_status(task->precision->id == KM_F32 ? MULTIPLY(mkl_sparse_s_mm)
                                                       : MULTIPLY(mkl_sparse_d_mm),
                         "mkl_sparse_mm", error);
}

static sparse_status_t hint(const km_cpu_task *task)
{
    const km_spmm *problem = task->request->problem->data;
    return mkl_sparse_set_mm_hint(km_mkl_handle(task), SPARSE_OPERATION_NON_TRANSPOSE, km_general,
                                  layout_of(problem), (MKL_INT)problem->k, KM_EXPECTED_CALLS);
}

static km_status build(km_cpu_task *task, bool inspects, km_setup *setup, km_error *error)
{
    const km_spmm *problem = task->request->problem->data;
    const km_mkl_use use = {problem->matrix, sizeof(km_mkl_matrix), multiply,
                            inspects ? hint : NULL};
    return km_mkl_build(task, use, setup, error);
}

KM_MKL_KERNELS(km_mkl_spmm, km_both_precisions, "spmm", KM_SPMM_VERSION, build,
               .options = KM_OPTIONS(&km_threads_option));
