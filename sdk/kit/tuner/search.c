/* The tuner's search: times each candidate against the best so far, and keeps the faster. */
#include "tuner/candidate.h"

#include <math.h>
#include <stdlib.h>

enum { LEAST_BATCHES = 3, MOST_BATCHES = 15, MOST_ITERATIONS = 64 };

static const double batch_ns = 200e3;
/* The first batch settles a comparison if one side takes this many times as long. */
static const double clear_lead = 3;
/* A candidate must take less than this share of the time of one that was proposed before it. Near
 * ties then go the same way in every run. */
static const double margin = 0.97;

void km_propose(km_candidates *candidates, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (candidates->count < KM_MOST_CANDIDATES)
        (void)vsnprintf(candidates->texts[candidates->count++], KM_CANDIDATE_BYTES, format,
                        arguments);
    va_end(arguments);
}

/* Lowers `least_ns` to the time of one iteration, if that is less. */
static km_status time_batch(km_tuner_candidate *candidate, double *least_ns, km_error *error)
{
    km_timing timing = {.size = sizeof timing, .device_ns = -1};
    const uint64_t start_ns = km_services->now_ns();
    KM_TRY(km_tuner_run(candidate, candidate->batch_iterations, &timing, error));
    const double ns =
        timing.device_ns >= 0 ? timing.device_ns : (double)(km_services->now_ns() - start_ns);
    *least_ns = fmin(*least_ns, ns / (double)candidate->batch_iterations);
    return KM_OK;
}

/* Also finds how many iterations fill a batch. A slow kernel is run only once. */
static km_status warm_up(km_tuner_candidate *candidate, const void *input, km_error *error)
{
    double ns = INFINITY;
    candidate->batch_iterations = 1;
    KM_TRY(km_tuner_write(candidate, KM_INPUT, input, error));
    KM_TRY(time_batch(candidate, &ns, error));
    if (ns < 20 * batch_ns)
        KM_TRY(time_batch(candidate, &ns, error));
    candidate->batch_iterations = (uint64_t)fmin(ceil(batch_ns / fmax(ns, 1)), MOST_ITERATIONS);
    return KM_OK;
}

/* A vote of paired batches, which a disturbance of a few cannot turn. It ends once one side is
 * `LEAST_BATCHES` votes ahead, so close rivals are timed for longer. */
static km_status beats(km_tuner_candidate *other, km_tuner_candidate *best, bool *wins,
                       km_error *error)
{
    int lead = 0;
    for (int batch = 0; batch < MOST_BATCHES && abs(lead) < LEAST_BATCHES; batch++) {
        double best_ns = INFINITY, other_ns = INFINITY;
        KM_TRY(time_batch(best, &best_ns, error));
        KM_TRY(time_batch(other, &other_ns, error));
        lead += other_ns < margin * best_ns ? 1 : -1;
        if (fmax(best_ns, other_ns) > clear_lead * fmin(best_ns, other_ns) && batch == 0)
            break;
    }
    *wins = lead > 0;
    return KM_OK;
}

/* Leaves the faster in `best` and the slower in `other`. `*best` may be NULL. */
static km_status keep_faster(km_tuner_candidate **best, km_tuner_candidate **other, km_error *error)
{
    bool wins = true;
    if (*best)
        KM_TRY(beats(*other, *best, &wins, error));
    if (wins) {
        km_tuner_candidate *slower = *best;
        *best = *other;
        *other = slower;
    }
    return KM_OK;
}

static km_status try_candidate(const km_case *task, const char *text, const void *input,
                               km_tuner_candidate **best, km_error *error)
{
    km_tuner_candidate *other = NULL;
    km_status status = km_tuner_set_up_candidate(task, text, &other, error);
    if (status == KM_OK)
        status = warm_up(other, input, error);
    if (status == KM_OK)
        status = keep_faster(best, &other, error);
    km_tuner_teardown(other);
    return status;
}

/* A candidate that declines or does not fit drops out. Any other failure ends the search. */
static km_status try_all(const km_case *task, const km_candidates *candidates, const void *input,
                         km_tuner_candidate **best, km_error *error)
{
    km_status status = KM_OK;
    for (int i = 0; i < candidates->count; i++) {
        status = try_candidate(task, candidates->texts[i], input, best, error);
        if (status != KM_OK && status != KM_UNSUPPORTED && status != KM_OUT_OF_MEMORY)
            return status;
    }
    return *best ? KM_OK : status;
}

static km_status choose(const km_case *task, km_tuner_candidate **chosen, km_error *error)
{
    km_candidates candidates = {0};
    if (task->replay)
        return km_tuner_set_up_candidate(task, task->replay, chosen, error);
    ((const km_tuner *)task->kernel_data)->propose(task, &candidates);
    if (candidates.count == 0)
        return KM_FAIL(error, KM_UNSUPPORTED, "auto has no candidate for this input");
    if (candidates.count == 1)
        return km_tuner_set_up_candidate(task, candidates.texts[0], chosen, error);
    km_pool pool = {0};
    char *input = NULL;
    KM_TAKE(&pool, input, (int64_t)task->problem->input_bytes, error);
    memset(input, 0x3f, task->problem->input_bytes); /* a normal number in every precision */
    const km_status status = try_all(task, &candidates, input, chosen, error);
    km_pool_free(&pool);
    return status;
}

km_status km_tuner_setup(const km_case *task, km_setup *setup, km_error *error)
{
    km_tuner_candidate *chosen = NULL;
    const km_status status = choose(task, &chosen, error);
    setup->state = chosen;
    if (status == KM_OK && chosen) {
        setup->tuned = 1;
        setup->memory_bytes = chosen->setup.memory_bytes;
        if (chosen->setup.tuned)
            km_set_detail(setup, "%s %s", chosen->text, chosen->setup.detail);
        else
            km_set_detail(setup, "%s", chosen->text);
    }
    return status;
}
