/* The fma workload: nothing but multiply-adds, for a device's arithmetic peak. */
#include "workloads/helpers.h"
#include "workloads/workloads.h"

#include <kmeter/checking.h>
#include <kmeter/fma.h>
#include <kmeter/random.h>

static km_status prepare(const km_input *input, km_store *store, km_error *error)
{
    const km_fma chains = {sizeof chains, 0, (int64_t)km_number(input->keys, "chains"),
                           (int64_t)km_number(input->keys, "steps")};
    return km_store_copy(store, "fma", &chains, sizeof chains, error);
}

static km_status open_problem(const km_store *store, km_problem *problem, km_error *error)
{
    (void)error;
    km_fma *chains = km_open_copy(store, "fma", problem);
    chains->value_bytes = km_precision_named(problem->precision)->bytes;
    problem->probes = 1;
    problem->output_bytes = (uint64_t)chains->chains * chains->value_bytes;
    problem->input_bytes = problem->output_bytes + 2 * chains->value_bytes;
    problem->flops = 2 * (double)chains->chains * (double)chains->steps;
    problem->bytes = (double)(problem->input_bytes + problem->output_bytes);
    return KM_OK;
}

/* All numbers are whole, so every step is exact and a missing one shows. In f64 they are too large
 * for f32. The probe's a of -1 shows that the multiplication is done, unless the steps are even;
 * then its a of 0 does. */
static double factor(const km_fma *chains, uint32_t trial)
{
    return trial < KM_TRIAL_FIRST_PROBE ? 1 : chains->steps % 2 ? -1 : 0;
}

static double addend(uint32_t trial)
{
    return 2.0 * trial + 1;
}

static double first_value(const km_precision *precision, km_random *random)
{
    return trunc(km_random_signed(random) * 0x1p-3 / precision->roundoff);
}

static void fill(const km_problem *problem, uint32_t trial, void *input)
{
    const km_fma *chains = problem->data;
    const km_precision *precision = km_precision_named(problem->precision);
    km_random random = km_random_at('f', trial);
    for (int64_t i = 0; i < chains->chains; i++)
        km_put(precision, input, i, first_value(precision, &random));
    km_put(precision, input, chains->chains, factor(chains, trial));
    km_put(precision, input, chains->chains + 1, addend(trial));
}

static km_status judge(const km_problem *problem, uint32_t trial, const void *output,
                       double *error_ratio, km_error *error)
{
    const km_fma *chains = problem->data;
    const km_precision *precision = km_precision_named(problem->precision);
    const double a = factor(chains, trial),
                 added = addend(trial) * (a == 1 ? (double)chains->steps : 1);
    km_random random = km_random_at('f', trial);
    km_tally tally = {0};
    for (int64_t i = 0; i < chains->chains; i++)
        km_tally_add(&tally, i, km_load(precision, output, i),
                     (km_expected){a * first_value(precision, &random) + added, 0});
    return km_tally_verdict(&tally, "x", chains->chains, error_ratio, error);
}

const km_workload km_fma_workload = {
    .size = sizeof(km_workload),
    .version = KM_FMA_VERSION,
    .name = "fma",
    .help = "chains of multiply-adds, for the arithmetic peak",
    .precisions = KM_REAL_PRECISIONS,
    .generators =
        KM_ONE_GENERATOR("fma", "chains from seeded numbers",
                         KM_WHOLE_KEY("chains", "1048576", 1, 0x1p30, "that are independent"),
                         KM_WHOLE_KEY("steps", "1024", 1, 0x1p20, "of each chain")),
    .conformance = (const char *const[]){"fma:chains=1,steps=1", "fma:chains=1025,steps=130",
                                         "fma:chains=5000,steps=259", NULL},
    .calibration = "fma:chains=262144,steps=1024 fma:chains=8388608,steps=4096",
    .calibrates = KM_CALIBRATES_ARITHMETIC,
    .prepare = prepare,
    .open = open_problem,
    .fill = fill,
    .judge = judge,
    .close = km_close_state,
    .counting = "a step is 2 FLOPs",
};
