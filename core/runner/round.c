/* Has one worker measure a round of some cases, and a new one take over whenever it is lost. */
#include "runner/batch.h"

#include "base/error.h"
#include "base/text.h"
#include "runner/link.h"
#include "stats/estimate.h"

#include <math.h>

struct round {
    km_input_batch *batch;
    km_link link;
    km_case_state *state;
};

static km_status ask(struct round *round, json_t *request, double timeout_s, const char *doing,
                     km_error *error)
{
    const km_target *target = round->state->target;
    const km_status status = km_link_ask(&round->link, request, timeout_s, doing, error);
    km_campaign_log(round->batch->campaign,
                    km_format(&round->link.arena, "%s/%s %s on %s, round %zu", target->plugin->name,
                              target->kernel, target->precision,
                              round->state->prepared->input->name,
                              round->state->times_us.count + 1),
                    round->link.printed);
    return status;
}

static void accept_setup(km_arena *arena, km_case_state *state, const json_t *reply)
{
    const char *detail = km_json_get(reply, "detail"), *flag = km_json_get(reply, "flag");
    if (!state->times_us.count) {
        state->detail = km_copy(arena, detail);
        state->tuned = km_json_number(reply, "tuned", 0) != 0;
        state->memory_bytes = km_json_number(reply, "memory_bytes", 0);
        state->flops = km_json_number(reply, "flops", 0);
        state->bytes = km_json_number(reply, "bytes", 0);
    }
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
    km_case_state *state = round->state;
    const km_target *target = state->target;
    const km_prepared *prepared = state->prepared;
    json_t *request =
        km_input_request(round->batch->campaign, "setup", prepared->input, target->environment);
    json_object_set(request, "arrays", json_object_get(prepared->reply, "arrays"));
    km_json_set(request, "plugin", km_json_path(target->plugin->path));
    km_json_set_text(request, "kernel", target->kernel);
    km_json_set(request, "options", km_settings_dump(target->settings));
    km_json_set_number(request, "device", target->device.index);
    km_json_set_text(request, "precision", target->precision);
    if (state->tuned)
        km_json_set_text(request, "replay", state->detail);
    KM_TRY(ask(round, request,
               5 * target->effort.timeout_s + km_json_number(prepared->reply, "bytes", 0) / 2e6,
               "during set-up", error));
    accept_setup(&round->batch->arena, state, round->link.reply);
    return KM_OK;
}

/* A round's figure is the median of its samples. */
static void accept_samples(struct round *round, const json_t *samples)
{
    km_campaign *campaign = round->batch->campaign;
    km_case_state *state = round->state;
    const size_t count = json_array_size(samples);
    double *times = KM_NEW(&round->link.arena, double, count),
           *walls = KM_NEW(&round->link.arena, double, count);
    for (size_t i = 0; i < count; i++) {
        km_sample sample = {0};
        (void)json_unpack(json_array_get(samples, i), "[FFF]", &sample.iterations, &sample.time_us,
                          &sample.wall_us);
        times[i] = sample.time_us;
        walls[i] = sample.wall_us;
        if (campaign->writer.folder)
            km_run_add_sample(&campaign->writer, state->id, round->link.environment->name,
                              state->times_us.count + 1, i + 1, sample);
    }
    KM_APPEND(&round->batch->arena, state->times_us, km_median(times, count));
    KM_APPEND(&round->batch->arena, state->walls_us, km_median(walls, count));
    state->samples += (double)count;
}

static km_status measure(struct round *round, km_error *error)
{
    km_case_state *state = round->state;
    const km_effort effort = state->target->effort;
    KM_TRY(set_up(round, error));
    json_t *request =
        json_pack("{sssbsbsfsf}", "job", "measure", "cold", km_equal(state->target->cache, "cold"),
                  "thorough", !state->times_us.count, "min_time", effort.min_time_s, "max_time",
                  effort.max_time_s);
    const km_status status = ask(round, request, effort.timeout_s, "while running", error);
    state->error_ratio =
        fmax(state->error_ratio, km_json_number(round->link.reply, "error_ratio", 0));
    if (status == KM_OK)
        accept_samples(round, json_object_get(round->link.reply, "samples"));
    return status;
}

void km_measure_round(km_input_batch *batch, km_case_state **cases, size_t count)
{
    km_campaign *campaign = batch->campaign;
    const km_target *first = cases[0]->target;
    struct round round = {
        .batch = batch,
        .link = {.environment = &campaign->config.environments.items[first->environment],
                 .store = cases[0]->prepared->store,
                 .libraries = km_json_child(first->plugin->record, "libraries")}};
    for (size_t i = 0; i < count && !km_interrupt(); i++) {
        km_error error = KM_NO_ERROR;
        km_case_state *state = round.state = cases[i];
        km_campaign_show(campaign, state->times_us.count + 1, state->prepared->input->name,
                         first->plugin->name);
        const km_status status = measure(&round, &error);
        campaign->progress.done++;
        if (status != KM_OK && !km_interrupt()) {
            state->status = status;
            state->reason = km_copy(&batch->arena, error.message);
            campaign->progress.expected -=
                fmax(km_least_rounds(state->target) - (double)state->times_us.count - 1, 0);
        }
    }
    km_link_end(&round.link);
}
