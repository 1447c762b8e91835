/* Measures one round of a case: warm it up, time it, judge what it computed. */
#include "worker/measure.h"

#include "base/text.h"
#include "loader/plugin.h"
#include "machine/pace.h"
#include "meters/meters.h"
#include "meters/nvtx.h"
#include "os/clock.h"
#include "stats/estimate.h"
#include "worker/timing_checks.h"
#include "worker/work_checks.h"

#include <math.h>

enum {
    BATCHES_IN_MIN_TIME = 10,
    LEAST_SAMPLES = 3,
    ENOUGH_SAMPLES = 5,
    MOST_SAMPLES = 1000,
    CACHE_PASSES = 8,
    MOST_ITERATIONS = 1 << 24
};

static const double shortest_batch_s = 50e-6, stable_half_width = 0.01, probing_share = 0.7,
                    long_iteration_s = 1e-3, own_cache_bytes = 2e6;
/* Of the samples' time, for judging further outputs. */
static const double spare_share = 0.015;

/* Finds how many iterations make a batch, and runs until clocks and caches have settled. */
static km_status warm_up(km_trial *trial, km_measure_request sampling, km_batch *batch,
                         km_error *error)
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

static bool is_done(const struct spread *spread, km_measure_request sampling, double elapsed_s)
{
    const double n = spread->count;
    if (n >= MOST_SAMPLES || (n >= LEAST_SAMPLES && elapsed_s >= sampling.max_time_s))
        return true;
    return n >= ENOUGH_SAMPLES && elapsed_s >= sampling.min_time_s &&
           2 * sqrt(spread->squares / (n * (n - 1))) <= stable_half_width * spread->mean;
}

static km_status take_sample(km_measurement *measurement, km_error *error)
{
    km_trial *trial = measurement->trial;
    const bool cold = measurement->request.cold;
    km_batch batch;
    if (cold)
        KM_TRY(km_plugin_status(trial->kernel->evict(trial->setup.state, error)));
    km_mark_timed_start();
    const km_status status =
        km_trial_run(trial, cold ? 1 : measurement->batch.iterations, &batch, error);
    km_mark_timed_end();
    KM_TRY(status);
    const double iterations = (double)batch.iterations, time_s = km_batch_s(batch);
    measurement->sampled_s += batch.wall_s;
    KM_APPEND(&measurement->arena, measurement->result.samples,
              {iterations, 1e6 * time_s / iterations, 1e6 * batch.wall_s / iterations});
    KM_APPEND(&measurement->arena, measurement->controls_us, km_time_pace_loop_us());
    if (!cold && (!trial->shortest_batch_s || batch.wall_s < trial->shortest_batch_s))
        trial->shortest_batch_s = batch.wall_s;
    return KM_OK;
}

static km_status sample_until_stable(km_measurement *measurement, km_error *error)
{
    const km_samples *samples = &measurement->result.samples;
    struct spread spread = {0};
    for (const double start_s = km_now_s();
         !is_done(&spread, measurement->request, km_now_s() - start_s);) {
        KM_TRY(take_sample(measurement, error));
        add_to_spread(&spread, samples->items[samples->count - 1].time_us);
    }
    return KM_OK;
}

/* Our own checks must not make a slow kernel time out. */
static km_status run_probes(km_measurement *measurement, km_error *error)
{
    km_trial *trial = measurement->trial;
    km_batch batch;
    for (uint32_t probe = 0; probe < trial->problem.probes; probe++) {
        if (km_now_s() > measurement->deadline_s) {
            KM_APPEND(&measurement->arena, measurement->result.flags, "partly_checked");
            break;
        }
        KM_TRY(km_trial_load(trial, KM_TRIAL_FIRST_PROBE + probe, error));
        KM_TRY(km_trial_run(trial, 1, &batch, error));
        KM_TRY(km_trial_judge(trial, KM_TRIAL_FIRST_PROBE + probe, error));
    }
    return KM_OK;
}

km_status km_measure_begin(km_measurement *measurement, km_error *error)
{
    km_trial *trial = measurement->trial;
    const double start_s = km_now_s();
    if (measurement->request.cold && !trial->kernel->evict)
        return KM_FAIL(error, KM_UNSUPPORTED, "the kernel has no way to empty the caches");
    KM_TRY(warm_up(trial, measurement->request, &measurement->batch, error));
    KM_TRY(measurement->request.thorough ? km_check_first_iteration(trial, error)
                                         : km_trial_load(trial, KM_TRIAL_TIMED, error));
    measurement->busy_s = km_now_s() - start_s;
    return KM_OK;
}

/* Another process has had the device, so a few untimed iterations bring back the caches, the
 * threads and the GPU's context. A CPU's shared cache takes several passes to settle on data that
 * fills much of it. A long iteration hardly feels the switch. */
static uint64_t iterations_after_switch(const km_measurement *measurement)
{
    const km_trial *trial = measurement->trial;
    const km_batch batch = measurement->batch;
    const double each_s = batch.wall_s / (double)batch.iterations;
    const bool fills_cache = trial->sensors.is_cpu && trial->problem.bytes > own_cache_bytes;
    const double passes = fills_cache ? CACHE_PASSES : 2;
    if (each_s > 100 * long_iteration_s || measurement->request.cold)
        return each_s <= 100 * long_iteration_s;
    return (uint64_t)fmax(fmin(passes, ceil(passes * long_iteration_s / each_s - 1)),
                          fmax(fmin(batch.wall_s, long_iteration_s) / 4 / each_s, 1));
}

km_status km_measure_slice(km_measurement *measurement, uint64_t iterations, km_error *error)
{
    const uint64_t untimed = iterations_after_switch(measurement);
    measurement->batch.wall_s *= (double)iterations / (double)measurement->batch.iterations;
    measurement->batch.device_s *= (double)iterations / (double)measurement->batch.iterations;
    measurement->batch.iterations = iterations;
    if (untimed)
        KM_TRY(km_trial_run(measurement->trial, untimed, &(km_batch){0}, error));
    const double start_s = km_now_s();
    KM_TRY(take_sample(measurement, error));
    measurement->busy_s = km_now_s() - start_s;
    return KM_OK;
}

static km_status run_for_meter(void *context, uint64_t iterations, km_error *error)
{
    return km_trial_run(((km_measurement *)context)->trial, iterations, &(km_batch){0}, error);
}

static km_status settle_for_meter(void *context, km_error *error)
{
    const km_measurement *measurement = context;
    const km_trial *trial = measurement->trial;
    if (measurement->request.cold)
        return km_plugin_status(trial->kernel->evict(trial->setup.state, error));
    const uint64_t untimed = iterations_after_switch(measurement);
    return untimed ? run_for_meter(context, untimed, error) : KM_OK;
}

static km_metered_case metered_case(km_measurement *measurement)
{
    const km_batch batch = measurement->batch;
    return (km_metered_case){.sensors = &measurement->trial->sensors,
                             .iteration_s = batch.wall_s / (double)batch.iterations,
                             .run = run_for_meter,
                             .settle = settle_for_meter,
                             .context = measurement,
                             .cold = measurement->request.cold,
                             .spare_s = measurement->deadline_s - km_now_s(),
                             .arena = &measurement->arena,
                             .siblings = measurement->request.siblings,
                             .result = &measurement->result};
}

/* These come last, since a profiler may slow whatever follows it. */
static km_status run_passes(km_measurement *measurement, km_error *error)
{
    KM_EACH_LISTED(meter, km_meters) {
        if (!km_contains(measurement->request.meters, (*meter)->name))
            continue;
        const km_metered_case metered = metered_case(measurement);
        const km_status status = (*meter)->pass(&metered, error);
        if (status == KM_UNAVAILABLE)
            KM_APPEND(&measurement->arena, measurement->result.notices,
                      km_format(&measurement->arena, "some %s stay empty: %s", (*meter)->name,
                                error->message));
        else
            KM_TRY(status);
    }
    return KM_OK;
}

static km_status judge_more_outputs(km_measurement *measurement, km_error *error)
{
    bool whole = true;
    KM_TRY(km_check_more_outputs(measurement->trial, measurement->request.outputs,
                                 (measurement->deadline_s - km_now_s()) / 2,
                                 spare_share * measurement->sampled_s, &whole, error));
    if (!whole)
        KM_APPEND(&measurement->arena, measurement->result.flags, "partly_checked");
    return KM_OK;
}

/* An output that all the samples have updated has lost its digits, so it is started anew. */
static km_status judge_timed_output(km_trial *trial, km_error *error)
{
    if (trial->problem.in_place) {
        KM_TRY(km_trial_poison(trial, error));
        KM_TRY(km_trial_run(trial, 2, &(km_batch){0}, error));
    }
    return km_trial_judge(trial, KM_TRIAL_TIMED, error);
}

static km_status check(km_measurement *measurement, km_error *error)
{
    km_trial *trial = measurement->trial;
    const km_measure_request *request = &measurement->request;
    const km_metered_case metered = metered_case(measurement);
    measurement->result.control_us =
        km_median(measurement->controls_us.items, measurement->controls_us.count);
    KM_EACH_LISTED(meter, km_meters)
        if ((*meter)->after_samples)
            (*meter)->after_samples(&metered);
    KM_TRY(judge_timed_output(trial, error));
    KM_TRY(judge_more_outputs(measurement, error));
    if (trial->problem.trivial)
        return KM_OK;
    KM_TRY(km_check_clocks(trial, measurement->batch, error));
    if (!request->thorough)
        return KM_OK;
    KM_TRY(km_check_growth(trial, measurement->batch, error));
    KM_TRY(km_check_rate(trial, error));
    KM_TRY(run_probes(measurement, error));
    if (request->meters.count && trial->problem.probes)
        KM_TRY(km_trial_load(trial, KM_TRIAL_TIMED, error));
    return run_passes(measurement, error);
}

km_status km_measure_finish(km_measurement *measurement, km_error *error)
{
    measurement->deadline_s = km_now_s() + probing_share * measurement->request.timeout_s;
    measurement->busy_s = 0;
    return check(measurement, error);
}

km_status km_measure(km_measurement *measurement, km_error *error)
{
    const double start_s = km_now_s();
    measurement->deadline_s = start_s + probing_share * measurement->request.timeout_s;
    KM_TRY(km_measure_begin(measurement, error));
    KM_TRY(sample_until_stable(measurement, error));
    measurement->busy_s = km_now_s() - start_s;
    return check(measurement, error);
}
