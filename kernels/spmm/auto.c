/* The candidates of SpMM's `auto` on CUDA and OpenCL. */
#include "spmm/kernels.h"

#include "formats/panels.h"
#include "tuner.h"

static void propose(const km_case *task, km_candidates *candidates)
{
    const km_spmm *problem = task->problem->data;
    const int height = km_entries_a_panel_column(problem->matrix, 3) > 1.6 ? 3 : 1;
    km_propose(candidates, "panels height=%d", height);
    if (problem->k * problem->matrix->value_bytes > 64)
        km_propose(candidates, "panels height=%d vectors=2", height);
    if (problem->k * problem->matrix->value_bytes > 128)
        km_propose(candidates, "panels height=%d lanes=8", height);
}

static const km_tuner tuner = {(const km_kernel *const[]){KM_GPU_SPMM_KERNELS, NULL}, propose};

const km_kernel km_gpu_spmm_auto = {.size = sizeof(km_kernel),
                                    .workload = "spmm",
                                    .workload_version = KM_SPMM_VERSION,
                                    .name = "auto",
                                    .help = "the fastest of ours in a short trial",
                                    .precisions = km_half_precisions,
                                    .data = &tuner,
                                    .dispatches = km_gpu_dispatches,
                                    KM_TUNER_FUNCTIONS};
