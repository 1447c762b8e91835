/* Has one worker measure a round of some cases, and a new one take over whenever it is lost. */
#include "runner/rounds.h"

#include "base/error.h"
#include "base/text.h"
#include "meters/meters.h"
#include "os/clock.h"
#include "runner/prepare.h"
#include "runner/rows.h"
#include "runner/scheduler.h"
#include "runner/worker_handle.h"
#include "stats/estimate.h"

#include <math.h>

/* Other programs are in the way if they use this many CPUs, beyond what the kernel's ticks blur. */
static const double busy_cpus = 0.3, blurred_s = 0.1;

/* One round of one case. */
struct turn {
    const km_runner *runner;
    km_worker_handle *worker;
    km_case_state *state;
    km_arena scratch;
    const km_setup_result *setup; /* each is NULL until the worker gives it */
    const km_round_result *round;
};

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

static km_status ask(struct turn *turn, const km_request *request, double timeout_s,
                     km_error *error)
{
    const km_case_state *state = turn->state;
    const km_coordinates *at = &state->target->at;
    km_recorder *recorder = turn->runner->recorder;
    km_reply reply;
    const km_status status =
        km_worker_ask(turn->worker, &turn->scratch, request, timeout_s, &reply, error);
    km_journal_add_log(&recorder->journal,
                       km_format(&turn->scratch, "%s/%s %s on %s, round %zu", at->plugin,
                                 at->kernel, at->precision, state->input->planned->at.input,
                                 state->times_us.count + 1),
                       turn->worker->printed);
    km_record_libraries(recorder, state->target, reply.libraries);
    recorder->seconds.measuring += reply.busy_s;
    turn->setup = request->job == KM_SETUP_JOB ? reply.setup : turn->setup;
    turn->round = reply.round;
    return status;
}

static km_status set_up(struct turn *turn, km_error *error)
{
    const km_case_state *state = turn->state;
    const km_target *target = state->target;
    const km_prepared_input *prepared = &state->input->prepared;
    const km_setup_request wanted = {prepared->arrays,
                                     target->at.kernel,
                                     km_settings_to_texts(&turn->scratch, target->settings),
                                     target->device_index,
                                     target->at.device_id,
                                     target->at.precision,
                                     state->tuned ? state->detail : NULL};
    km_request request = km_input_request(turn->runner->plan, KM_SETUP_JOB, state->input->planned,
                                          target->environment);
    request.plugin = target->plugin->record.path;
    request.setup = &wanted;
    return ask(turn, &request, 5 * target->sampling.timeout_s + prepared->bytes / 2e6, error);
}

static km_measure_request measure_request(const struct turn *turn)
{
    const km_sampling_limits sampling = turn->state->target->sampling;
    km_measure_request wanted = {sampling.min_time_s, sampling.max_time_s, sampling.timeout_s,
                                 .cold = km_equal(turn->state->target->at.cache, "cold"),
                                 .thorough = !turn->state->times_us.count};
    KM_EACH_LISTED(meter, km_meters)
        if (wanted.cold && km_contains(sampling.meters, (*meter)->name))
            km_notify_once(turn->runner->notifier, (*meter)->name, (*meter)->cold_cache_notice);
    if (wanted.thorough && !wanted.cold)
        wanted.meters = sampling.meters;
    return wanted;
}

static km_status measure(struct turn *turn, km_error *error)
{
    const km_measure_request wanted = measure_request(turn);
    KM_TRY(set_up(turn, error));
    return ask(turn, &(km_request){KM_MEASURE_JOB, .measure = &wanted}, wanted.timeout_s, error);
}

static void accept_setup(km_arena *arena, km_case_state *state, const km_setup_result *setup)
{
    if (!state->times_us.count) {
        state->detail = km_copy(arena, setup->detail);
        state->memory_bytes = setup->memory_bytes;
    }
    if (!state->working_bytes)
        state->tuned = setup->tuned;
    state->flops = setup->flops;
    state->bytes = setup->bytes;
    state->working_bytes = state->memory_bytes ? state->memory_bytes + setup->vector_bytes
                                               : fmax(state->bytes, setup->vector_bytes);
    if (*setup->flag)
        km_add_once(arena, &state->flags, setup->flag);
    if (!km_equal(setup->detail, state->detail))
        km_add_once(arena, &state->flags, "choice_varied");
    /* A replay skips the search, so its time is not what a user would pay. */
    if (!state->tuned || !state->times_us.count)
        KM_APPEND(arena, state->setups_ms, setup->setup_ms);
}

/* A round's figure is the median of its samples. */
static void accept_round(km_arena *arena, struct turn *turn)
{
    km_case_state *state = turn->state;
    const km_round_result *round = turn->round;
    km_numbers times = {0}, walls = {0};
    km_record_samples(turn->runner->recorder,
                      &(km_round_samples){state->id, state->target->at.environment,
                                          state->times_us.count + 1, round->samples});
    KM_EACH(sample, round->samples) {
        KM_APPEND(&turn->scratch, times, sample->time_us);
        KM_APPEND(&turn->scratch, walls, sample->wall_us);
    }
    KM_APPEND(arena, state->times_us, km_median(times.items, times.count));
    KM_APPEND(arena, state->walls_us, km_median(walls.items, walls.count));
    state->samples += (double)times.count;
    KM_EACH(reading, round->readings)
        km_set_reading(arena, &state->readings, reading->column, reading->value);
    KM_EACH(flag, round->flags)
        km_add_once(arena, &state->flags, *flag);
    if (turn->runner->in_process)
        km_add_once(arena, &state->flags, "in_process");
}

/* A round that an interrupt cuts short leaves no trace. */
static void take_turn(km_arena *arena, struct turn *turn)
{
    km_progress *progress = &turn->runner->notifier->progress;
    km_case_state *state = turn->state;
    km_error error = KM_NO_ERROR;
    km_status status = measure(turn, &error);
    if (km_worker_was_killed(turn->worker))
        status = measure(turn, &error);
    if (status != KM_OK && km_must_stop(turn->runner->recorder))
        return;
    progress->done++;
    if (turn->setup)
        accept_setup(arena, state, turn->setup);
    if (turn->round)
        state->error_ratio = fmax(state->error_ratio, turn->round->error_ratio);
    if (status == KM_OK && turn->round) {
        accept_round(arena, turn);
    } else {
        state->status = status;
        state->reason = km_copy(arena, error.message);
        progress->expected -=
            fmax(km_least_rounds(state->target) - (double)state->times_us.count - 1, 0);
    }
    state->needs_more |= km_has_wide_interval(state);
    km_save_case(turn->runner, state, false);
}

/* A worker's own CPU time is known only once it has ended. */
void km_measure_round(const km_runner *runner, km_arena *arena, km_case_list cases)
{
    const km_case_state *first = cases.items[0];
    const double start_s = km_now_s(), start_foreign_s = km_foreign_cpu_s();
    km_worker_handle worker = {
        &runner->plan->config->environments.items[first->target->environment], first->input->store,
        runner->in_process};
    for (size_t i = 0; i < cases.count && !km_must_stop(runner->recorder); i++) {
        struct turn turn = {runner, &worker, cases.items[i]};
        km_show_progress(runner->notifier, turn.state->times_us.count + 1,
                         first->input->planned->at.input, first->target->at.plugin);
        take_turn(arena, &turn);
        km_arena_free(&turn.scratch);
    }
    km_worker_end(&worker);
    const double excess_s =
        km_foreign_cpu_s() - start_foreign_s - busy_cpus * (km_now_s() - start_s);
    KM_EACH(state, cases)
        if (((*state)->foreign_excess_s += excess_s) > blurred_s && (*state)->status == KM_OK)
            km_add_once(arena, &(*state)->flags, "busy_host");
}
