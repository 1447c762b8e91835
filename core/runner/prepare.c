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

static km_status ask_worker(km_input_batch *batch, km_prepared *prepared, km_error *error)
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
    KM_TRY(km_scratch_open(&prepared->store, error));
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
    km_campaign_log(batch->campaign, input->name, link.printed);
    km_link_end(&link);
    return status;
}

/* An input that could not be read has only its name to go by. */
static const char *identity_of(km_arena *arena, const km_prepared *prepared)
{
    const char *hash = km_json_get(prepared->reply, "identity");
    if (*prepared->input->identity)
        return prepared->input->identity;
    return *hash ? hash : km_format(arena, "unread %s", prepared->input->name);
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

static void open_cases(km_input_batch *batch, km_prepared *prepared, const char *identity,
                       km_status status, const char *reason)
{
    km_arena *arena = &batch->arena;
    const km_targets targets = fresh_targets(batch, prepared->input, identity);
    bool *needs = KM_NEW(arena, bool, targets.count);
    json_t *firsts = json_object();
    KM_EACH(listed, targets) {
        const km_target *target = *listed;
        const char *id = km_case_id(arena, prepared->input, identity, target);
        const double first = km_json_number(firsts, id, (double)prepared->cases.count);
        km_json_set_number(firsts, id, first);
        KM_APPEND(arena, prepared->cases,
                  {.target = target,
                   .prepared = prepared,
                   .id = id,
                   .status = status != KM_OK ? status : target->status,
                   .reason = status != KM_OK ? reason : target->reason,
                   .detail = "",
                   .needs_more = &needs[(size_t)first]});
        if (status != KM_OK && target->status == KM_OK)
            batch->campaign->progress.expected -= km_least_rounds(target);
    }
    json_decref(firsts);
}

void km_batch_add(km_input_batch *batch, const km_planned_input *input)
{
    km_error error = KM_NO_ERROR;
    km_prepared *prepared = KM_NEW(&batch->arena, km_prepared, 1);
    *prepared = (km_prepared){.input = input, .store = -1};
    KM_APPEND(&batch->arena, batch->inputs, prepared);
    km_campaign_show(batch->campaign, 0, input->name, "");
    const km_status status = ask_worker(batch, prepared, &error);
    if (km_interrupt())
        return;
    const char *flag = NULL, *identity = identity_of(&batch->arena, prepared);
    const json_t *warning = NULL;
    json_object_foreach(json_object_get(prepared->reply, "warnings"), flag, warning)
        if (*flag || !batch->campaign->warned++) /* one without a flag is not about this input */
            km_campaign_notice(batch->campaign, km_format(&batch->arena, "%s: %s", input->name,
                                                          json_string_value(warning)));
    batch->store_bytes += km_json_number(prepared->reply, "bytes", 0);
    km_record_input(batch->campaign, input, identity);
    open_cases(batch, prepared, identity, status, km_copy(&batch->arena, error.message));
}
