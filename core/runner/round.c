/* Has one worker measure a round of some cases, and a new one take over whenever it is lost. */
#include "runner/batch.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"
#include "runner/link.h"
#include "stats/estimate.h"

#include <math.h>

/* Other programs are in the way if they use this many CPUs, beyond what the kernel's ticks blur. */
static const double busy_cpus = 0.3, blurred_s = 0.1;

struct round {
    km_input_batch *batch;
    km_link link;
    km_case_state *state;
    json_t *setup; /* the reply to it */
};

static km_status ask(struct round *round, json_t *request, double timeout_s, const char *doing,
                     km_error *error)
{
    const km_target *target = round->state->target;
    const km_status status = km_link_ask(&round->link, request, timeout_s, doing, error);
    km_journal_add_log(&round->batch->campaign->journal,
                       km_format(&round->link.arena, "%s/%s %s on %s, round %zu",
                                 target->plugin->name, target->kernel, target->precision,
                                 round->state->prepared->input->name,
                                 round->state->times_us.count + 1),
                       round->link.printed);
    round->batch->campaign->measuring_s += km_json_number(round->link.reply, "busy_s", 0);
    return status;
}

static void accept_setup(km_arena *arena, km_case_state *state, const json_t *reply)
{
    const char *detail = km_json_get(reply, "detail"), *flag = km_json_get(reply, "flag");
    const double vector_bytes = km_json_number(reply, "vector_bytes", 0);
    if (!state->times_us.count) {
        state->detail = km_copy(arena, detail);
        state->memory_bytes = km_json_number(reply, "memory_bytes", 0);
    }
    if (!state->working_bytes)
        state->tuned = km_json_number(reply, "tuned", 0) != 0;
    state->flops = km_json_number(reply, "flops", 0);
    state->bytes = km_json_number(reply, "bytes", 0);
    state->working_bytes =
        state->memory_bytes ? state->memory_bytes + vector_bytes : fmax(state->bytes, vector_bytes);
    if (*flag)
        km_add_once(arena, &state->flags, flag);
    if (!km_equal(detail, state->detail))
        km_add_once(arena, &state->flags, "choice_varied");
    /* A replay skips the search, so its time is not what a user would pay. */
    if (!state->tuned || !state->times_us.count)
        KM_APPEND(arena, state->setups_ms, km_json_number(reply, "setup_ms", 0));
}

static km_status set_up(struct round *round, km_error *error)
{
    const km_case_state *state = round->state;
    const km_target *target = state->target;
    const km_prepared *prepared = state->prepared;
    json_t *request =
        km_input_request(round->batch->campaign, "setup", prepared->input, target->environment);
    json_object_set(request, "arrays", json_object_get(prepared->reply, "arrays"));
    km_json_set(request, "plugin", km_json_path(target->plugin->path));
    km_json_set_text(request, "kernel", target->kernel);
    km_json_set(request, "options", km_settings_dump(target->settings));
    km_json_set_number(request, "device", target->device.index);
    km_json_set_text(request, "device_id", target->device.id);
    km_json_set_text(request, "precision", target->precision);
    if (state->tuned)
        km_json_set_text(request, "replay", state->detail);
    json_decref(round->setup);
    round->setup = NULL;
    KM_TRY(ask(round, request,
               5 * target->effort.timeout_s + km_json_number(prepared->reply, "bytes", 0) / 2e6,
               "during set-up", error));
    round->setup = json_incref(round->link.reply);
    return KM_OK;
}

/* A round's figure is the median of its samples. */
static void accept_samples(struct round *round, const json_t *reply)
{
    km_campaign *campaign = round->batch->campaign;
    km_arena *arena = &round->batch->arena, *scratch = &round->link.arena;
    km_case_state *state = round->state;
    const json_t *samples = json_object_get(reply, "samples");
    const km_strings flags = km_json_get_strings(scratch, reply, "flags");
    km_round_samples taken = {state->id, round->link.environment->name, state->times_us.count + 1};
    km_numbers times = {0}, walls = {0};
    km_error error = KM_NO_ERROR;
    for (size_t i = 0; i < json_array_size(samples); i++) {
        km_sample *sample = KM_PUSH(scratch, taken.samples);
        (void)json_unpack(json_array_get(samples, i), "[FFF]", &sample->iterations,
                          &sample->time_us, &sample->wall_us);
        KM_APPEND(scratch, times, sample->time_us);
        KM_APPEND(scratch, walls, sample->wall_us);
    }
    km_campaign_note(campaign, km_journal_add_samples(&campaign->journal, &taken, &error), &error);
    KM_APPEND(arena, state->times_us, km_median(times.items, times.count));
    KM_APPEND(arena, state->walls_us, km_median(walls.items, walls.count));
    state->samples += (double)times.count;
    state->energy_j = km_json_number(reply, "energy_j", state->energy_j);
    KM_EACH(flag, flags)
        km_add_once(arena, &state->flags, *flag);
    if (campaign->manner.in_process)
        km_add_once(arena, &state->flags, "in_process");
}

static km_status measure(struct round *round, km_error *error)
{
    const km_case_state *state = round->state;
    const km_effort effort = state->target->effort;
    const bool first = !state->times_us.count;
    if (effort.energy && km_equal(state->target->cache, "cold"))
        km_campaign_notice_once(
            round->batch->campaign, "cold energy",
            "cold cases get no energy_j, since emptying the caches would take most of it");
    KM_TRY(set_up(round, error));
    return ask(round,
               json_pack("{sssbsbsbsfsfsf}", "job", "measure", "cold",
                         km_equal(state->target->cache, "cold"), "thorough", first, "energy",
                         first && effort.energy, "min_time", effort.min_time_s, "max_time",
                         effort.max_time_s, "timeout", effort.timeout_s),
               effort.timeout_s, "while running", error);
}

/* A round that an interrupt cuts short leaves no trace. */
static void take_turn(struct round *round)
{
    km_campaign *campaign = round->batch->campaign;
    km_case_state *state = round->state;
    km_error error = KM_NO_ERROR;
    km_status status = measure(round, &error);
    if (km_link_may_retry(&round->link))
        status = measure(round, &error);
    if (status != KM_OK && km_campaign_stops(campaign))
        return;
    campaign->progress.done++;
    if (round->setup)
        accept_setup(&round->batch->arena, state, round->setup);
    state->error_ratio =
        fmax(state->error_ratio, km_json_number(round->link.reply, "error_ratio", 0));
    if (status == KM_OK) {
        accept_samples(round, round->link.reply);
    } else {
        state->status = status;
        state->reason = km_copy(&round->batch->arena, error.message);
        campaign->progress.expected -=
            fmax(km_least_rounds(state->target) - (double)state->times_us.count - 1, 0);
    }
    km_weigh_need(state);
    km_case_save(campaign, state, false);
}

/* A worker's own time is known only once it has ended. */
void km_measure_round(km_input_batch *batch, km_case_state **cases, size_t count)
{
    km_campaign *campaign = batch->campaign;
    const km_target *first = cases[0]->target;
    const double start_s = km_now_s(), start_foreign_s = km_foreign_cpu_s();
    struct round round = {
        .batch = batch,
        .link = {.environment = &campaign->config.environments.items[first->environment],
                 .store = cases[0]->prepared->store,
                 .libraries = km_json_child(first->plugin->record, "libraries"),
                 .in_process = campaign->manner.in_process}};
    for (size_t i = 0; i < count && !km_campaign_stops(campaign); i++) {
        round.state = cases[i];
        km_campaign_show(campaign, cases[i]->times_us.count + 1, cases[i]->prepared->input->name,
                         first->plugin->name);
        take_turn(&round);
    }
    km_link_end(&round.link);
    json_decref(round.setup);
    const double excess_s =
        km_foreign_cpu_s() - start_foreign_s - busy_cpus * (km_now_s() - start_s);
    for (size_t i = 0; i < count; i++)
        if ((cases[i]->foreign_excess_s += excess_s) > blurred_s && cases[i]->status == KM_OK)
            km_add_once(&batch->arena, &cases[i]->flags, "busy_host");
}
