/* The candidates of `auto` on CUDA and OpenCL. */
#include "gpu_spmv/kernels.h"

#include "formats/profile.h"
#include "tuner.h"

static void propose(const km_case *task, km_candidates *candidates)
{
    const km_spmv *matrix = task->problem->data;
    const km_profile profile = km_profile_of(matrix);
    km_propose(candidates, "row_blocks depth=4");
    km_propose(candidates, "row_blocks depth=8");
    km_propose(candidates, "slices depth=4");
    km_propose(candidates, "slices depth=8");
    if (profile.padding < 2)
        km_propose(candidates, "slices window=1");
    km_propose(candidates, "column_blocks");
}

static const km_tuner tuner = {(const km_kernel *const[]){KM_GPU_SPMV_KERNELS, NULL}, propose};

const km_kernel km_gpu_auto = {.size = sizeof(km_kernel), .workload = "spmv", .workload_version = KM_SPMV_VERSION, .name = "auto", .help = "the fastest of ours in a short trial", .precisions = km_both_precisions, .data = &tuner, KM_TUNER_FUNCTIONS};
