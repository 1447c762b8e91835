/* Checks that each iteration does its work. Noise alone fails none of them. */
#include "worker/work_checks.h"

#include "os/clock.h"
#include "os/threads.h"

#include <math.h>

enum { LONE_ATTEMPTS = 40 };

/* Of a CPU for each of its busy cores, or of a whole accelerator. */
struct rates {
    double flops, bytes; /* in a second; the bytes are those that the workload charges */
    double launch_s;     /* what a call may cost besides its iterations */
};

/* Kernels pass these only on inputs that fit a core's own cache, if at all. */
static const struct rates unlikely_on_cpu = {2e11, 1e11, 5e-6},
                          unlikely_on_accelerator = {2e14, 1.5e13, 15e-6};
/* Nothing comes near this many times those rates. */
static const double impossible = 20;
/* A lone iteration may find the caches cold, and cost this many times one of a batch. */
static const double cold_start = 3;
static const double cheap_s = 2e-3, metered_batch_s = 0.03;

static km_status explain(km_status status, const char *cause, km_error *error)
{
    const km_error detail = *error;
    return status == KM_WRONG ? KM_FAIL(error, status, "%s; %s", detail.message, cause) : status;
}

static bool is_right_for_timed_input(km_trial *trial)
{
    const double error_ratio = trial->error_ratio;
    const bool right = km_trial_judge(trial, KM_TRIAL_TIMED, &(km_error){0}) == KM_OK;
    trial->error_ratio = error_ratio;
    return right;
}

/* No output can be right for an input that no run() has seen, unless the input does not matter. */
static km_status check_for_hidden_work(km_trial *trial, km_error *error)
{
    const bool input_matters = !is_right_for_timed_input(trial);
    KM_TRY(km_trial_write_input(trial, KM_TRIAL_TIMED, error));
    if (input_matters && is_right_for_timed_input(trial))
        return KM_FAIL(error, KM_WRONG,
                       "the output was right for a new input before run() was called; is the work "
                       "done in write() or verify(), where it is not timed?");
    return KM_OK;
}

/* A kernel that is simply wrong gets the workload's own words. */
static km_status explain_first_iteration(km_trial *trial, km_error *error)
{
    const bool later_right = km_trial_run(trial, 3, &(km_batch){0}, &(km_error){0}) == KM_OK &&
                             is_right_for_timed_input(trial);
    return !later_right ? KM_WRONG
                        : explain(KM_WRONG,
                                  "the first iteration on a new input is wrong and later ones are "
                                  "right; does it use an earlier input or result, or is there a "
                                  "race?",
                                  error);
}

km_status km_check_first_iteration(km_trial *trial, km_error *error)
{
    km_batch lone;
    const bool is_cheap =
        trial->loading_s < cheap_s || trial->least_iteration_s < 1e-4 * trial->loading_s;
    if (is_cheap && !trial->problem.in_place) /* whose output shows how often it was updated */
        KM_TRY(check_for_hidden_work(trial, error));
    KM_TRY(km_trial_load(trial, KM_TRIAL_TIMED, error));
    KM_TRY(km_trial_run(trial, 1, &lone, error));
    trial->lone_s = km_batch_s(lone);
    const km_status status = km_trial_judge(trial, KM_TRIAL_TIMED, error);
    KM_TRY(status == KM_WRONG ? explain_first_iteration(trial, error) : status);
    return km_trial_poison(trial, error);
}

/* A plugin that names no device and has a clock of its own may drive an accelerator. */
static bool is_on_cpu(const km_trial *trial)
{
    return trial->sensors.is_cpu && (trial->names_devices || !trial->has_device_clock);
}

/* How many times the unlikely rates the fastest batch has reached. The input's bytes do not count,
 * since a sparse problem may touch few of them. */
static double excess(const km_trial *trial, struct rates rates)
{
    const km_problem *problem = &trial->problem;
    return fmax(problem->flops / rates.flops,
                (problem->bytes - (double)problem->input_bytes) / rates.bytes) /
           trial->least_iteration_s;
}

static km_status count_busy_cores(km_trial *trial, double *cores, km_error *error)
{
    km_batch batch;
    const double start_s = km_own_cpu_s();
    KM_TRY(km_trial_run(trial,
                        (uint64_t)fmin(ceil(metered_batch_s / trial->least_iteration_s), 1e9),
                        &batch, error));
    *cores = fmax((km_own_cpu_s() - start_s) / batch.wall_s, 1);
    return KM_OK;
}

static bool is_lone_dear(const km_trial *trial, struct rates rates)
{
    return trial->lone_s > cold_start * trial->least_iteration_s + rates.launch_s;
}

/* A dear lone iteration could be a call's fixed cost, and a high rate a small input. Together they
 * are work that is skipped. */
static km_status check_lone_cost(km_trial *trial, struct rates rates, km_error *error)
{
    double cores = 1;
    if (is_on_cpu(trial))
        KM_TRY(count_busy_cores(trial, &cores, error));
    if (excess(trial, rates) <= cores)
        return KM_OK;
    for (int attempt = 0; attempt < LONE_ATTEMPTS && is_lone_dear(trial, rates); attempt++) {
        km_batch lone;
        KM_TRY(km_trial_write_input(trial, attempt % 2 ? KM_TRIAL_TIMED : KM_TRIAL_WARM_UP, error));
        KM_TRY(km_trial_run(trial, 1, &lone, error));
        trial->lone_s = fmin(trial->lone_s, km_batch_s(lone));
    }
    return !is_lone_dear(trial, rates)
               ? KM_OK
               : KM_FAIL(error, KM_WRONG,
                         "one iteration on a new input takes %.3g us, but those of a batch %.3g us "
                         "each, too little for their work; does only the first do it, as when a "
                         "counter is reset once a call, or a result is kept?",
                         1e6 * trial->lone_s, 1e6 * trial->least_iteration_s);
}

km_status km_check_rate(km_trial *trial, km_error *error)
{
    const struct rates rates = is_on_cpu(trial) ? unlikely_on_cpu : unlikely_on_accelerator;
    if (excess(trial, rates) > 1 && is_lone_dear(trial, rates))
        KM_TRY(check_lone_cost(trial, rates, error));
    if (excess(trial, rates) <= impossible * (is_on_cpu(trial) ? km_allowed_cpu_count() : 1))
        return KM_OK;
    return KM_FAIL(
        error, KM_WRONG,
        "an iteration took %.3g us, which is %.3g GFLOP/s and %.3g GB/s, beyond any such "
        "device; does run() skip work, or leave it to another function?",
        1e6 * trial->least_iteration_s, 1e-9 * trial->problem.flops / trial->least_iteration_s,
        1e-9 * trial->problem.bytes / trial->least_iteration_s);
}

/* Every other output is that of a second iteration, which can meet what the first has left. */
km_status km_check_more_outputs(km_trial *trial, double least, double most_s, double spare_s,
                                bool *whole, km_error *error)
{
    const double start_s = km_now_s();
    double each_s = trial->judging_s + trial->least_iteration_s;
    for (uint64_t judged = 0;; judged++) {
        const double spent_s = km_now_s() - start_s;
        each_s = judged ? spent_s / (double)judged : each_s;
        *whole = (double)judged >= least;
        if (spent_s + each_s > (*whole ? spare_s : most_s))
            return KM_OK;
        KM_TRY(km_trial_poison(trial, error));
        KM_TRY(km_trial_run(trial, 1 + judged % 2, &(km_batch){0}, error));
        KM_TRY(explain(km_trial_judge(trial, KM_TRIAL_TIMED, error),
                       "earlier outputs for this input were right; is there a race, or memory "
                       "that is read before it is written?",
                       error));
    }
}
