/* The tuner's search: times each candidate against the best so far, and keeps the faster. */
#include "tuner/candidate.h"

#include "product.h"
#include "tuner/trial.h"

void km_propose(km_candidates *candidates, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (candidates->count < KM_MOST_CANDIDATES)
        (void)vsnprintf(candidates->texts[candidates->count++], KM_CANDIDATE_BYTES, format,
                        arguments);
    va_end(arguments);
}

static km_status time_candidate(void *opaque, uint64_t iterations, double *ns, km_error *error)
{
    km_tuner_candidate *candidate = opaque;
    km_timing timing = {.size = sizeof timing, .device_ns = -1};
    if (candidate->rival.is_cold)
        KM_TRY(km_tuner_evict(candidate, error));
    const uint64_t start_ns = km_services->now_ns();
    KM_TRY(km_tuner_run(candidate, iterations, &timing, error));
    candidate->rival.has_device_clock = timing.device_ns >= 0;
    *ns = timing.device_ns >= 0 ? timing.device_ns : (double)(km_services->now_ns() - start_ns);
    return KM_OK;
}

static km_status warm_up(km_tuner_candidate *candidate, const void *input, km_error *error)
{
    candidate->rival = (km_rival){time_candidate, candidate, km_is_cold(&candidate->task)};
    KM_TRY(km_tuner_write(candidate, KM_INPUT, input, error));
    return km_rival_warm_up(&candidate->rival, error);
}

/* Leaves the faster in `best` and the slower in `other`. `*best` may be NULL. */
static km_status keep_faster(km_tuner_candidate **best, km_tuner_candidate **other, km_error *error)
{
    bool wins = true;
    if (*best)
        KM_TRY(km_rival_beats(&(*other)->rival, &(*best)->rival, &wins, error));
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
    km_pool transpose = {0};
    km_status status = km_copy_transpose(&task, &transpose, error);
    const uint64_t start_ns = km_services->now_ns();
    if (status == KM_OK)
        status = choose(task, &chosen, error);
    setup->state = chosen;
    if (chosen)
        chosen->transpose = transpose;
    else
        km_pool_free(&transpose);
    if (status == KM_OK && chosen) {
        setup->tuned = 1;
        setup->memory_bytes = chosen->setup.memory_bytes;
        const uint64_t search_ns = km_services->now_ns() - start_ns - chosen->setup_ns;
        km_add_setup_times(setup, chosen->setup.upload_ns, chosen->setup.tuning_ns + search_ns);
        if (chosen->setup.tuned)
            km_set_detail(setup, "%s %s", chosen->text, chosen->setup.detail);
        else
            km_set_detail(setup, "%s", chosen->text);
    }
    return status;
}
