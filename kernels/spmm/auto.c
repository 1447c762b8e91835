/* The candidates of SpMM's `auto` on CUDA and OpenCL. */
#include "spmm/kernels.h"

#include "formats/panels.h"
#include "tuner.h"

enum { NARROW_BYTES = 64, LINE_BYTES = 128, SHORT_ROW = 6, FEW_ENTRIES = 2000000 };

/* A narrow X and a small matrix give few slices, so their long panels are shared sooner. Panels of
 * two short rows pay even if those share nothing, since a slice then has more loads in flight. */
static void propose(const km_case *task, km_candidates *candidates)
{
    const km_spmm *problem = task->problem->data;
    const km_spmv *matrix = problem->matrix;
    const int64_t row_bytes = problem->k * matrix->value_bytes;
    const int depth = row_bytes <= NARROW_BYTES || matrix->nnz < FEW_ENTRIES ? 16 : 64;
    const double of_three = km_entries_a_panel_column(matrix, 3),
                 of_two = km_entries_a_panel_column(matrix, 2);
    const int likeliest = of_three > 2 ? 3 : of_two > 1.4 ? 2 : 1;
    km_propose(candidates, "panels height=%d depth=%d", likeliest, depth);
    if (likeliest == 1 ? of_two > 1.1 || matrix->nnz < SHORT_ROW * matrix->rows
                       : of_three < 1.3 * of_two)
        km_propose(candidates, "panels height=%d depth=%d", likeliest == 2 ? 1 : 2, depth);
    /* Narrow tiles keep more rows of X in the cache. */
    if (row_bytes > LINE_BYTES && problem->layout == KM_ROW_MAJOR)
        km_propose(candidates, "panels height=%d tile=%d depth=%d", likeliest, LINE_BYTES, depth);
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
