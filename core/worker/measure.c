/* Measures one round of a case: warm it up, time it, judge what it computed. */
#include "worker/trial.h"

#include "base/clock.h"
#include "loader/plugin.h"

#include <math.h>

enum {
    BATCHES_IN_MIN_TIME = 10,
    LEAST_SAMPLES = 3,
    ENOUGH_SAMPLES = 5,
    MOST_SAMPLES = 1000,
    MOST_ITERATIONS = 1 << 24
};

static const double shortest_batch_s = 50e-6, stable_half_width = 0.01, probing_share = 0.7;

/* Finds how many iterations make a batch, and runs until clocks and caches have settled. */
static km_status warm_up(km_trial *trial, km_sampling sampling, km_batch *batch, km_error *error)
{
    const double wanted_s = fmax(sampling.min_time_s / BATCHES_IN_MIN_TIME, shortest_batch_s);
    const uint64_t most = trial->problem.trivial ? MOST_SAMPLES : MOST_ITERATIONS;
    KM_TRY(km_trial_load(trial, KM_TRIAL_WARM_UP, error));
    KM_TRY(km_trial_run(trial, 1, batch, error));
    const double settled_s = km_now_s() + sampling.min_time_s / 2;
    for (uint64_t iterations = 1;;) {
        KM_TRY(km_trial_run(trial, iterations, batch, error));
        if (batch->wall_s < wanted_s && iterations < most)
            iterations = KM_MIN(most, (uint64_t)ceil((double)iterations *
                                                     fmin(1.2 * wanted_s / batch->wall_s, 16)));
        else if (km_now_s() >= settled_s)
            return KM_OK;
    }
}

struct spread {
    double count, mean, squares;
};

static void add_to_spread(struct spread *spread, double value)
{
    const double step = value - spread->mean;
    spread->mean += step / ++spread->count;
    spread->squares += step * (value - spread->mean);
}

static bool is_done(const struct spread *spread, km_sampling sampling, double elapsed_s)
{
    const double n = spread->count;
    if (n >= MOST_SAMPLES || (n >= LEAST_SAMPLES && elapsed_s >= sampling.max_time_s))
        return true;
    return n >= ENOUGH_SAMPLES && elapsed_s >= sampling.min_time_s &&
           2 * sqrt(spread->squares / (n * (n - 1))) <= stable_half_width * spread->mean;
}

static km_status sample_until_stable(km_trial *trial, km_sampling sampling, uint64_t iterations,
                                     json_t *samples, km_error *error)
{
    struct spread spread = {0};
    for (const double start_s = km_now_s(); !is_done(&spread, sampling, km_now_s() - start_s);) {
        km_batch batch;
        if (sampling.cold)
            KM_TRY(km_plugin_status(trial->kernel->evict(trial->setup.state, error)));
        KM_TRY(km_trial_run(trial, sampling.cold ? 1 : iterations, &batch, error));
        const double to_us = 1e6 / (double)batch.iterations,
                     time_us = to_us * (batch.device_s >= 0 ? batch.device_s : batch.wall_s);
        json_array_append_new(samples, json_pack("[Iff]", (json_int_t)batch.iterations, time_us,
                                                 to_us * batch.wall_s));
        add_to_spread(&spread, time_us);
        if (!sampling.cold && (spread.count == 1 || batch.wall_s < trial->shortest_batch_s))
            trial->shortest_batch_s = batch.wall_s;
    }
    return KM_OK;
}

/* Our own checks must not make a slow kernel time out. */
static km_status run_probes(km_trial *trial, double deadline_s, json_t *flags, km_error *error)
{
    km_batch batch;
    for (uint32_t probe = 0; probe < trial->problem.probes; probe++) {
        if (km_now_s() > deadline_s) {
            json_array_append_new(flags, json_string("partly_checked"));
            break;
        }
        KM_TRY(km_trial_load(trial, KM_TRIAL_FIRST_PROBE + probe, error));
        KM_TRY(km_trial_run(trial, 1, &batch, error));
        KM_TRY(km_trial_judge(trial, KM_TRIAL_FIRST_PROBE + probe, error));
    }
    return KM_OK;
}

static km_status time_kernel(km_trial *trial, km_sampling sampling, km_batch *batch, json_t *reply,
                             km_error *error)
{
    json_t *samples = json_array(), *flags = json_array();
    const double start_s = km_now_s();
    km_json_set(reply, "samples", samples);
    km_json_set(reply, "flags", flags);
    KM_TRY(warm_up(trial, sampling, batch, error));
    KM_TRY(km_trial_load(trial, KM_TRIAL_TIMED, error));
    KM_TRY(sample_until_stable(trial, sampling, batch->iterations, samples, error));
    km_json_set_number(reply, "busy_s", km_now_s() - start_s);
    km_gauge_add_flags(&trial->gauge, flags);
    return KM_OK;
}

km_status km_measure(km_trial *trial, km_sampling sampling, json_t *reply, km_error *error)
{
    km_batch batch;
    const double deadline_s = km_now_s() + probing_share * sampling.timeout_s;
    double joules = NAN;
    if (sampling.cold && !trial->kernel->evict)
        return KM_FAIL(error, KM_UNSUPPORTED, "the kernel has no way to empty the caches");
    KM_TRY(time_kernel(trial, sampling, &batch, reply, error));
    KM_TRY(km_trial_judge(trial, KM_TRIAL_TIMED, error));
    if (trial->problem.trivial)
        return KM_OK;
    KM_TRY(km_check_clocks(trial, batch, error));
    if (sampling.thorough)
        KM_TRY(km_check_growth(trial, batch, error));
    if (sampling.energy && !sampling.cold)
        KM_TRY(km_measure_energy(trial, batch, &joules, error));
    km_json_set_number(reply, "energy_j", joules);
    return sampling.thorough ? run_probes(trial, deadline_s, json_object_get(reply, "flags"), error)
                             : KM_OK;
}
