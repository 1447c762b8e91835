/* Has a worker prepare an input, and opens the cases on it. */
#include "runner/batch.h"

#include "base/error.h"
#include "base/file.h"
#include "base/mapping.h"
#include "base/text.h"
#include "runner/link.h"
#include "runner/record.h"

#include <math.h>

json_t *km_input_request(const km_campaign *campaign, const char *job,
                         const km_planned_input *input, size_t environment)
{
    const km_known_plugin *provider =
        km_provider_of(&campaign->catalogs[environment], input->workload->name);
    return json_pack("{ssssso}", "job", job, "workload", input->workload->name, "provider",
                     km_json_path(provider ? provider->path : ""));
}

static km_status ask_worker(km_input_batch *batch, km_prepared *prepared, bool may_retry,
                            km_error *error)
{
    const km_planned_input *input = prepared->input;
    const size_t environment = input->targets.items[0]->environment;
    km_strings precisions = {0};
    double timeout_s = 60;
    KM_EACH(target, input->targets) {
        km_add_once(&batch->arena, &precisions, (*target)->precision);
        timeout_s = fmax(timeout_s, 30 * (*target)->effort.timeout_s);
    }
    KM_TRY(km_fetch_input(input, batch->campaign->observer, error));
    km_campaign_note(batch->campaign, km_scratch_open(&prepared->store, error), error);
    if (prepared->store < 0)
        return KM_ERROR;
    json_t *request = km_input_request(batch->campaign, "prepare", input, environment);
    km_json_set(request, "path", km_json_path(input->path));
    km_json_set_text(request, "generator", input->generator);
    km_json_set(request, "keys", km_settings_dump(input->keys));
    km_json_set_text(request, "values", input->values);
    km_json_set(request, "precisions", km_json_strings(precisions));
    km_link link = {.environment = &batch->campaign->config.environments.items[environment],
                    .store = prepared->store};
    const km_status status =
        km_link_ask(&link, request, timeout_s + (double)km_file_bytes(input->path) / 1e6,
                    "while preparing the input", error);
    prepared->reply = json_incref(link.reply);
    km_journal_add_log(&batch->campaign->journal, input->name, link.printed);
    km_link_end(&link);
    if (!may_retry || !km_link_may_retry(&link))
        return status;
    km_scratch_close(prepared->store);
    prepared->store = -1;
    return ask_worker(batch, prepared, false, error);
}

/* An input that has never been read has only its name to go by. */
static const char *identity_of(km_input_batch *batch, const km_prepared *prepared)
{
    const char *hash = km_json_get(prepared->reply, "identity"),
               *known = km_known_identity(batch->campaign, &batch->arena, prepared->input);
    if (*hash && *prepared->input->path)
        return hash;
    return known ? km_copy(&batch->arena, known)
                 : km_format(&batch->arena, KM_UNREAD "%s", prepared->input->name);
}

/* The targets that no earlier input with the same content has had. */
static km_targets fresh_targets(km_input_batch *batch, const km_planned_input *input,
                                const char *identity)
{
    km_campaign *campaign = batch->campaign;
    const char *key =
        km_format(&batch->arena, "%s\n%s\n%s", input->workload->name, input->values, identity);
    if (!json_object_get(campaign->contents, key))
        json_object_set_new_nocheck(campaign->contents, key, json_array());
    json_t *twins = json_object_get(campaign->contents, key);
    km_targets targets = input->targets;
    for (size_t i = 0; i < json_array_size(twins); i++) {
        const km_planned_input *twin =
            &campaign->plan.inputs.items[json_integer_value(json_array_get(twins, i))];
        km_targets rest = {0};
        KM_EACH(target, targets)
            if (!km_has_target(twin->targets, *target))
                KM_APPEND(&batch->arena, rest, *target);
            else if ((*target)->status == KM_OK)
                campaign->progress.expected -= km_least_rounds(*target);
        if (rest.count < targets.count)
            km_campaign_notice(campaign,
                               km_format(&batch->arena,
                                         "%s has the same content as %s, and is measured once",
                                         input->name, twin->name));
        targets = rest;
    }
    json_array_append_new(twins, json_integer(input - campaign->plan.inputs.items));
    return targets;
}

const char *km_target_key(const km_campaign *campaign, km_arena *arena, const char *id,
                          const km_target *target)
{
    return km_case_key(arena, id, campaign->config.environments.items[target->environment].name);
}

/* Takes up what an earlier run has of the case. Returns false if nothing is left to do, or if its
 * rounds must not give way to the failure at hand. */
static bool take_up(km_input_batch *batch, km_case_state *state)
{
    km_campaign *campaign = batch->campaign;
    const char *key = km_target_key(campaign, &batch->arena, state->id, state->target);
    const double index = km_json_number(campaign->earlier.unfinished, key, -1);
    const bool blocked = index >= 0 && state->status != KM_OK;
    campaign->has_gaps |= blocked;
    if (blocked || json_object_get(campaign->earlier.finished, key))
        return false;
    if (index >= 0)
        km_case_restore(&batch->arena, state, &campaign->earlier.rows.items[(size_t)index]);
    return true;
}

static void open_cases(km_input_batch *batch, km_prepared *prepared, const char *identity,
                       km_status status, const char *reason)
{
    km_arena *arena = &batch->arena;
    const km_targets targets = fresh_targets(batch, prepared->input, identity);
    bool *needs = KM_NEW(arena, bool, targets.count);
    json_t *numbers = json_object();
    KM_EACH(listed, targets) {
        const km_target *target = *listed;
        km_case_state state = {.target = target,
                               .prepared = prepared,
                               .id = km_case_id(arena, prepared->input, identity, target),
                               .status = status != KM_OK ? status : target->status,
                               .reason = status != KM_OK ? reason : target->reason,
                               .energy_j = NAN,
                               .detail = ""};
        state.needs_more = &needs[km_number_of(numbers, state.id)];
        const bool open = take_up(batch, &state);
        if (open)
            KM_APPEND(arena, prepared->cases, state);
        if (target->status == KM_OK)
            batch->campaign->progress.expected -=
                open && status == KM_OK
                    ? fmin((double)state.times_us.count, km_least_rounds(target))
                    : km_least_rounds(target);
    }
    json_decref(numbers);
}

/* A warning without a flag is not about this input. */
static void tell_warnings(km_input_batch *batch, const km_prepared *prepared)
{
    const char *flag = NULL;
    const json_t *warning = NULL;
    json_object_foreach(json_object_get(prepared->reply, "warnings"), flag, warning) {
        const char *sentence =
            km_format(&batch->arena, "%s: %s", prepared->input->name, json_string_value(warning));
        km_campaign_notice_once(batch->campaign, *flag ? sentence : json_string_value(warning),
                                sentence);
    }
}

bool km_batch_add(km_input_batch *batch, const km_planned_input *input)
{
    km_error error = KM_NO_ERROR;
    km_prepared *prepared = KM_NEW(&batch->arena, km_prepared, 1);
    *prepared = (km_prepared){.input = input, .store = -1};
    KM_APPEND(&batch->arena, batch->inputs, prepared);
    km_campaign_show(batch->campaign, 0, input->name, "");
    const km_status status = ask_worker(batch, prepared, true, &error);
    if (status != KM_OK) {
        km_scratch_close(prepared->store);
        prepared->store = -1;
    }
    const bool no_space =
        json_object_get(json_object_get(prepared->reply, "warnings"), KM_NO_SPACE) != NULL;
    if (km_campaign_stops(batch->campaign) || (no_space && batch->store_bytes > 0))
        return false;
    batch->campaign->has_gaps |= no_space;
    const char *identity = identity_of(batch, prepared);
    tell_warnings(batch, prepared);
    batch->store_bytes += status == KM_OK ? km_json_number(prepared->reply, "bytes", 0) : 0;
    km_record_input(batch->campaign, input, identity);
    open_cases(batch, prepared, identity, status, km_copy(&batch->arena, error.message));
    return true;
}
