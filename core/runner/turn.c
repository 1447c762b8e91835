/* One round of one case. */
#include "runner/turn.h"

#include "base/error.h"
#include "base/text.h"
#include "meters/meters.h"
#include "plan/programs.h"
#include "runner/prepare.h"
#include "runner/rows.h"
#include "runner/scheduler.h"
#include "runner/tuning.h"
#include "stats/estimate.h"

#include <float.h>
#include <math.h>

km_request km_turn_request(km_turn *turn, km_job_kind job)
{
    const km_case_state *state = turn->state;
    const km_target *target = state->target;
    km_setup_request *wanted = KM_NEW(&turn->scratch, km_setup_request, 1);
    *wanted = (km_setup_request){state->input->prepared.arrays,
                                 target->at.kernel,
                                 km_settings_to_texts(&turn->scratch, target->settings),
                                 target->device_index,
                                 target->at.device_id,
                                 target->at.precision,
                                 target->at.cache,
                                 target->at.dispatch,
                                 km_choice_to_replay(state)};
    if (target->program)
        wanted->program =
            km_program_request_of(&turn->scratch, target->program, state->input->planned);
    km_request request =
        km_input_request(turn->runner->plan, job, state->input->planned, target->environment);
    request.plugin = target->plugin->record.path;
    request.setup = wanted;
    return request;
}

/* Set-up gets longer than the rest, and more for a large input. */
static double timeout_for(const km_case_state *state, km_job_kind job)
{
    const double timeout_s = state->target->sampling.timeout_s;
    return job == KM_START_JOB || job == KM_SETUP_JOB
               ? 5 * timeout_s + state->input->prepared.bytes / 2e6
               : timeout_s;
}

bool km_turn_ask(km_turn *turn, km_request request)
{
    const km_case_state *state = turn->state;
    const km_coordinates *at = &state->target->at;
    km_recorder *recorder = turn->runner->recorder;
    turn->status = km_worker_ask(turn->worker, &turn->scratch, &request,
                                 timeout_for(state, request.job), &turn->reply, &turn->error);
    if (*turn->worker->printed)
        km_journal_add_log(&recorder->journal,
                           km_format(&turn->scratch, "%s/%s %s on %s, round %zu", at->plugin,
                                     at->kernel, at->precision, state->input->planned->at.input,
                                     state->times_us.count + 1),
                           turn->worker->printed);
    if (!turn->unrecorded &&
        !km_record_libraries(recorder, state->target, turn->reply.libraries, turn->reply.as_loaded))
        turn->status = KM_ERROR;
    recorder->seconds.measuring += turn->reply.busy_s;
    return turn->status == KM_OK;
}

bool km_turn_set_up(km_turn *turn)
{
    const km_request request = km_turn_request(turn, KM_SETUP_JOB);
    const bool ok = km_turn_ask(turn, request);
    turn->replayed = request.setup->replay != NULL;
    turn->setup = turn->reply.setup;
    return ok;
}

/* Further rounds are taken because rounds differ, and long ones do not help with that. */
static double sampling_time_s(const km_case_state *state)
{
    const km_sampling_limits sampling = state->target->sampling;
    return (double)state->times_us.count < km_least_rounds(state->target)
               ? sampling.max_time_s
               : fmin(sampling.max_time_s, 3 * sampling.min_time_s);
}

static km_strings meters_for(km_turn *turn, bool cold)
{
    km_strings names = {0};
    KM_EACH_LISTED(meter, km_meters) {
        if (!km_contains(turn->state->target->sampling.meters, (*meter)->name))
            continue;
        if (cold && (*meter)->cold_cache_notice)
            km_notify_once(turn->runner->notifier, (*meter)->name, (*meter)->cold_cache_notice);
        else
            KM_APPEND(&turn->scratch, names, (*meter)->name);
    }
    return names;
}

bool km_turn_measure(km_turn *turn, km_job_kind job, size_t siblings)
{
    const km_case_state *state = turn->state;
    const km_sampling_limits sampling = state->target->sampling;
    km_measure_request wanted = {sampling.min_time_s,
                                 sampling_time_s(state),
                                 sampling.timeout_s,
                                 .cold = km_equal(state->target->at.cache, "cold"),
                                 .thorough = !state->times_us.count,
                                 .siblings = (uint32_t)siblings};
    wanted.outputs = turn->doubted ? KM_MANY_OUTPUTS : wanted.thorough ? sampling.outputs : 0;
    if (wanted.thorough)
        wanted.meters = meters_for(turn, wanted.cold);
    return km_turn_ask(turn, (km_request){job, .measure = &wanted});
}

static void accept_setup(km_arena *arena, km_case_state *state, const km_setup_result *setup,
                         bool replayed)
{
    if (!state->times_us.count)
        state->detail = km_copy(arena, setup->detail);
    if (!km_equal(setup->detail, state->detail))
        km_add_once(arena, &state->flags, "choice_varied");
    if (!state->working_bytes)
        state->tuned = setup->tuned;
    if (state->tuned)
        km_note_choice(arena, state, setup->detail);
    if (km_equal(setup->detail, state->detail))
        state->memory_bytes = setup->memory_bytes;
    state->flops = setup->flops;
    state->bytes = setup->bytes;
    state->passes = fmax(setup->passes, 1);
    state->working_bytes = state->memory_bytes
                               ? state->memory_bytes + setup->vector_bytes
                               : fmax(state->bytes / state->passes, setup->vector_bytes);
    const km_strings flags = km_split(arena, setup->flag, " ");
    KM_EACH(flag, flags)
        km_add_once(arena, &state->flags, *flag);
    /* A replay skips the search, so its time is not what a user would pay. */
    if (state->tuned && replayed)
        return;
    KM_APPEND(arena, state->setups_ms, setup->setup_ms);
    state->upload_shares += setup->upload_ms / fmax(setup->setup_ms, DBL_MIN);
    state->tune_shares += setup->tune_ms / fmax(setup->setup_ms, DBL_MIN);
}

/* Without fine turns, a round's figure is the median of its samples. */
static void accept_round(km_arena *arena, km_turn *turn, const km_round_result *round)
{
    km_case_state *state = turn->state;
    km_numbers times = {0}, walls = {0};
    double best_us = INFINITY;
    km_record_samples(turn->runner->recorder,
                      &(km_round_samples){state->id, state->target->at.environment,
                                          state->times_us.count + 1, round->samples});
    KM_EACH(sample, round->samples) {
        best_us = fmin(best_us, sample->time_us);
        KM_APPEND(&turn->scratch, times, sample->time_us);
        KM_APPEND(&turn->scratch, walls, sample->wall_us);
    }
    const double time_us = turn->fine ? turn->time_us : km_median(times.items, times.count);
    if (state->controls_us.count == state->times_us.count && round->control_us > 0) {
        KM_APPEND(arena, state->bests, time_us > 0 ? rint(1e4 * best_us / time_us) / 1e4 : 1);
        KM_APPEND(arena, state->controls_us, rint(100 * round->control_us) / 100);
    }
    KM_APPEND(arena, state->times_us, time_us);
    KM_APPEND(arena, state->walls_us,
              turn->fine ? turn->wall_us : km_median(walls.items, walls.count));
    if (turn->exchange_us > 0)
        KM_APPEND(arena, state->exchanges_us, turn->exchange_us);
    state->fine_rounds += turn->fine;
    state->samples += (double)times.count;
    KM_EACH(reading, round->readings)
        km_set_reading(arena, &state->readings, reading->column, reading->value);
    KM_EACH(notice, round->notices)
        km_notify_once(turn->runner->notifier, *notice, *notice);
    KM_EACH(flag, round->flags)
        km_add_once(arena, &state->flags, *flag);
    if (turn->runner->in_process)
        km_add_once(arena, &state->flags, "in_process");
}

/* A round that an interrupt cuts short leaves no trace. */
void km_turn_record(km_turn *turn, km_arena *arena)
{
    km_progress *progress = &turn->runner->notifier->progress;
    km_case_state *state = turn->state;
    const km_round_result *round = turn->reply.round;
    if (turn->status != KM_OK && km_must_stop(turn->runner->recorder))
        return;
    progress->done++;
    if (turn->setup)
        accept_setup(arena, state, turn->setup, turn->replayed);
    if (round)
        state->error_ratio = fmax(state->error_ratio, round->error_ratio);
    if (turn->status == KM_OK && round) {
        accept_round(arena, turn, round);
    } else {
        state->status = turn->status == KM_OK ? KM_ERROR : turn->status;
        state->reason = km_copy(arena, turn->error.message);
        progress->expected -=
            fmax(km_least_rounds(state->target) - (double)state->times_us.count - 1, 0);
    }
    state->needs_more |= km_has_wide_interval(state);
    km_save_case(turn->runner, state, false);
}

void km_save_case(const km_runner *runner, const km_case_state *state, bool last)
{
    const km_observer *observer = &runner->notifier->observer;
    km_recorder *recorder = runner->recorder;
    km_arena arena = {0};
    if (!km_has_outcome(state))
        return;
    const km_row row = km_row_of_case(&arena, state, &recorder->record, recorder->extra_columns);
    km_record_row(recorder, &row);
    if (last && observer->row)
        observer->row(observer->context, &row);
    km_arena_free(&arena);
}
