/* SpMM on plain CSR: the baseline. */
#include "spmm/kernels.h"

static km_status build(km_gpu_task *task, km_error *error)
{
    const km_spmm *problem = km_spmm_of(task);
    const int64_t groups = km_gpu_groups_for(task, problem->matrix->rows * problem->k);
    km_gpu_csr csr;
    KM_TRY(km_check_offsets(groups, error));
    KM_TRY(km_gpu_upload_csr(task, problem->matrix, &csr, error));
    return km_gpu_add_launch(task, (km_gpu_launch){"csr_rows", "spmm_csr", groups,
                                                   KM_ARGUMENTS(csr.offsets, csr.columns,
                                                                csr.values, KM_GPU_DENSE(task))});
}

const km_kernel km_gpu_spmm_csr =
    KM_GPU_SPMM(build, .name = "csr", .help = "CSR, a thread for each number of Y");
