/* The candidates of `auto` on the CPU. */
#include "kernels.h"

#include "formats/profile.h"
#include "tuner.h"

enum { L1_CACHE_BYTES = 32 << 10 };

/* Where the gather instruction is slow, plain loads into AVX2's vectors do best. Rows that
 * share their gathers leave the instruction too little to win, so a trial would only add noise. */
static void propose_gathers(const km_case *task, const char *kernel, bool matters,
                            km_candidates *candidates)
{
    const km_setting *isa = km_setting_named(task->settings, "isa");
    const bool any_isa = strcmp(isa->text, "best") == 0;
    km_propose(candidates, "%s%s gather=loads", kernel,
               any_isa && km_best_isa() == KM_AVX512 ? " isa=avx2" : "");
    if (matters && (any_isa ? km_best_isa() : (km_isa)isa->number) != KM_PORTABLE)
        km_propose(candidates, "%s gather=instruction", kernel);
}

static void propose(const km_case *task, km_candidates *candidates)
{
    const km_profile profile = km_profile_of(task->problem->data);
    const double x_bytes = profile.span * ((const km_spmv *)task->problem->data)->value_bytes;
    const bool scattered = profile.scatter > 0.3 && x_bytes > L1_CACHE_BYTES;
    const bool beyond_cache =
        profile.scatter > 0.7 && x_bytes > 3.0 * (double)km_private_cache_bytes(task);
    if (scattered)
        km_propose(candidates, "column_blocks");
    if (beyond_cache || profile.diagonal > 0.9) /* how x is gathered hardly matters */
        km_propose(candidates, "slices");
    else if (profile.repeated < 0.6 || profile.row_mean < 32)
        propose_gathers(task, "slices", true, candidates);
    if ((profile.repeated > 0.2 && profile.row_mean > 8) || profile.row_mean >= 32)
        propose_gathers(task, "blocks", profile.repeated <= 0.2, candidates);
}

static const km_tuner tuner = {(const km_kernel *const[]){KM_CPU_SPMV_KERNELS, NULL}, propose};

const km_kernel km_cpu_auto = {.size = sizeof(km_kernel),
                               .workload = "spmv",
                               .workload_version = KM_SPMV_VERSION,
                               .name = "auto",
                               .help = "the fastest of ours in a short trial",
                               .precisions = km_both_precisions,
                               .options = KM_OPTIONS(&km_threads_option, &km_isa_option),
                               .data = &tuner,
                               KM_TUNER_FUNCTIONS};
