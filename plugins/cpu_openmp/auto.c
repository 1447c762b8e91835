/* The candidates of `auto` on the CPU. */
#include "kernels.h"

#include "formats/profile.h"
#include "tuner.h"

/* `blocks` suits itself to each window of rows. It has a rival only where its gathers miss the
 * core's own cache: within a few rows, or since nearly each has a line of a large x to itself. */
static void propose(const km_case *task, km_candidates *candidates)
{
    const km_spmv *matrix = task->problem->data;
    if (km_precision_named(task->problem->precision)->is_complex) {
        km_propose(candidates, "csr_merge");
        return;
    }
    const km_profile profile = km_profile_of(matrix);
    km_propose(candidates, "blocks");
    const double cached = (double)km_private_cache_bytes(task) / matrix->value_bytes;
    if ((profile.scatter > 0.3 && profile.span > cached) ||
        (profile.scatter > 0.8 && (double)matrix->cols > cached))
        km_propose(candidates, "column_blocks");
}

static const km_tuner tuner = {(const km_kernel *const[]){KM_CPU_SPMV_KERNELS, NULL}, propose};

const km_kernel km_cpu_auto = {.size = sizeof(km_kernel),
                               .workload = "spmv",
                               .workload_version = KM_SPMV_VERSION,
                               .name = "auto",
                               .help = "the fastest of ours in a short trial",
                               .precisions = km_complex_precisions,
                               .parameters = km_all_products,
                               .options = KM_OPTIONS(&km_threads_option, &km_isa_option),
                               .data = &tuner,
                               KM_TUNER_FUNCTIONS};
