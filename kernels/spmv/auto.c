/* The candidates of `auto` on CUDA and OpenCL. */
#include "spmv/kernels.h"

#include "formats/profile.h"
#include "spmv/locality.h"
#include "tuner.h"

enum { THREADS_A_UNIT = 2048, SMALL_ENTRIES_A_THREAD = 24, SMALL_LOCAL_BYTES = 64 << 10 };

/* A small matrix is bound by the latency of a few dependent loads, and by how its threads happen to
 * fill the device. No statistic foretells that, and a trial costs little. If the host's launches
 * are slower than all candidates, the first stays, so that is the likeliest to win. */
static void propose_for_small(km_profile profile, km_candidates *candidates)
{
    static const int depths[] = {8, 6, 4, 12, 16};
    for (int i = 0; i < 5; i++)
        if (depths[i] <= 8 || profile.row_max > 8)
            km_propose(candidates, "slices window=256 depth=%d", depths[i]);
    km_propose(candidates, "slices window=1024 depth=8");
    km_propose(candidates, "slices window=32 depth=8");
    if (profile.padding < 2 && profile.row_max <= 16)
        km_propose(candidates, "slices window=1 depth=4");
    km_propose(candidates, "row_blocks depth=4");
    km_propose(candidates, "packed_csr");
}

/* Only a part of the cache holds x for long: the matrix passes through it too, and each half of a
 * large GPU keeps its own copy of a line. */
static void propose_for_scattered(const km_spmv *matrix, const km_gpu *gpu,
                                  km_candidates *candidates)
{
    const int64_t x_bytes = matrix->cols * matrix->value_bytes;
    if (x_bytes > gpu->cache_bytes / 2)
        km_propose(candidates, "packed_csr bands=%d",
                   (int)KM_LESSER(km_divide_up(x_bytes, gpu->cache_bytes / 6), KM_MOST_BANDS));
    km_propose(candidates, "column_blocks");
    if (gpu->local_bytes <= SMALL_LOCAL_BYTES) /* two fit a unit */
        km_propose(candidates, "column_blocks threads=512 per_unit=2");
}

/* A large one is bound by its bytes, or if it is scattered, by its gathers from x. Each rival of
 * packed_csr costs a conversion on the host, so it is tried only where it is likely to win. Where
 * that is has been measured only on devices with warps; the others try more. */
static void propose_for_large(const km_spmv *matrix, km_profile profile, const km_gpu *gpu,
                              km_candidates *candidates)
{
    const bool even = profile.padding < 1.15 && (double)profile.row_max < 4 * profile.row_mean &&
                      matrix->rows >= (int64_t)gpu->units * THREADS_A_UNIT;
    km_propose(candidates, "packed_csr");
    if (even && (!gpu->has_warps || km_share_of_shifted_rows(matrix) > 0.8))
        km_propose(candidates, "slices window=1 depth=4");
    /* Half numbers leave packed_csr bound by its instructions, of which `slices` has fewer. */
    if (gpu->has_warps && matrix->value_bytes == 2 && profile.row_mean >= 8 && profile.padding < 2)
        km_propose(candidates, "slices window=256 depth=32");
    if (gpu->has_warps ? km_sectors_for_each_entry(matrix) > 0.6 : profile.scatter > 0.15)
        propose_for_scattered(matrix, gpu, candidates);
    if (gpu->has_warps || even)
        return;
    km_propose(candidates, "slices window=256 depth=%d", profile.row_mean > 32 ? 32 : 8);
    km_propose(candidates, "row_blocks depth=8");
}

static void propose(const km_case *task, km_candidates *candidates)
{
    const km_spmv *matrix = task->problem->data;
    const km_gpu *gpu = task->device;
    if (gpu->is_cpu) { /* where barriers are expensive */
        km_propose(candidates, "csr_scalar");
        km_propose(candidates, "sell");
        return;
    }
    const km_profile profile = km_profile_of(matrix);
    const bool small = matrix->nnz < (int64_t)gpu->units * THREADS_A_UNIT * SMALL_ENTRIES_A_THREAD;
    if (small)
        propose_for_small(profile, candidates);
    else
        propose_for_large(matrix, profile, gpu, candidates);
    if (profile.row_mean > KM_LONG_ROW / 2.0 && (small || !gpu->has_warps))
        km_propose(candidates, "slices window=256 depth=%d",
                   (int)KM_LESSER(km_divide_up(profile.row_max, 32), 512));
}

static const km_tuner tuner = {(const km_kernel *const[]){KM_GPU_SPMV_KERNELS, NULL}, propose};

const km_kernel km_gpu_auto = {.size = sizeof(km_kernel),
                               .workload = "spmv",
                               .workload_version = KM_SPMV_VERSION,
                               .name = "auto",
                               .help = "the fastest of ours in a short trial",
                               .precisions = km_all_precisions,
                               .parameters = km_all_products,
                               .options = KM_OPTIONS(&km_early_option),
                               .data = &tuner,
                               .dispatches = km_gpu_dispatches,
                               KM_TUNER_FUNCTIONS};
