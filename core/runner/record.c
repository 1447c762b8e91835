/* Builds run.json. */
#include "runner/record.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "base/version.h"
#include "compare/compare.h"
#include "machine/machine.h"
#include "workloads/workloads.h"

#include <math.h>

static const char *now(km_arena *arena)
{
    return km_date_text(arena, "%Y-%m-%dT%H:%M:%S%z");
}

static void add_columns(km_campaign *campaign, const km_workload *workload, json_t *kinds)
{
    KM_EACH_LISTED(column, workload->columns) {
        if (km_row_column_named((*column)->name))
            continue;
        km_add_once(&campaign->arena, &campaign->extra_columns, (*column)->name);
        km_json_set_text(kinds, (*column)->name, (*column)->kind == KM_RATE ? "rate" : "trait");
    }
}

static void add_workload(km_campaign *campaign, const km_workload *workload)
{
    json_t *entry = km_json_child(km_json_child(campaign->record, "workloads"), workload->name);
    km_json_set_number(entry, "version", workload->version);
    km_json_set_text(entry, "speed_column", workload->speed_column);
    km_json_set_text(entry, "size_column", workload->size_column);
    km_json_set_text(entry, "counting", workload->counting);
    add_columns(campaign, workload, km_json_child(entry, "columns"));
}

static bool is_used(const km_plan *plan, const km_catalog *catalog, const km_known_plugin *plugin)
{
    KM_EACH(input, plan->inputs) {
        if (km_provider_of(catalog, input->workload->name) == plugin)
            return true;
        KM_EACH(target, input->targets)
            if ((*target)->plugin == plugin)
                return true;
    }
    return false;
}

/* A plugin's record is shared, so that the libraries that its workers load later appear in it. */
static json_t *describe_environment(km_campaign *campaign, size_t index)
{
    const km_environment *environment = &campaign->config.environments.items[index];
    json_t *plugins = json_object();
    km_strings patterns = {0};
    KM_EACH(plugin, campaign->catalogs[index].plugins)
        if (is_used(&campaign->plan, &campaign->catalogs[index], plugin)) {
            km_json_set(plugins, plugin->name, json_incref(plugin->record));
            KM_EACH_LISTED(pattern, plugin->declared->variables)
                KM_APPEND(&campaign->arena, patterns, *pattern);
        }
    return json_pack("{sososo}", "name", km_json_text(environment->name), "variables",
                     km_steering_variables(patterns, environment->variables), "plugins", plugins);
}

void km_record_start(km_campaign *campaign, double seed)
{
    json_t *environments = json_array();
    for (size_t i = 0; i < campaign->config.environments.count; i++)
        json_array_append_new(environments, describe_environment(campaign, i));
    km_json_set_number(campaign->plan.resolved, "seed", seed);
    campaign->record = json_pack(
        "{si so ss sn sb s{ssssss} so so s[] s[] sO}", "format_version", KM_FORMAT_VERSION, "name",
        km_json_text(campaign->config.name), "started", now(&campaign->arena), "finished",
        "complete", false, "kmeter", "version", km_version, "commit", km_commit, "compiler",
        km_compiler, "machine", km_machine_facts(), "environments", environments, "limits",
        "inputs", "config", campaign->plan.resolved);
    campaign->input_records = json_object();
    campaign->start_s = km_now_s();
    if (campaign->split)
        km_json_set(campaign->record, "shard",
                    json_pack("{sIsIss}", "index", (json_int_t)campaign->manner.shard.index,
                              "count", (json_int_t)campaign->manner.shard.count, "split",
                              campaign->split));
    KM_EACH_LISTED(workload, km_builtin_workloads)
        add_workload(campaign, *workload);
    KM_EACH(input, campaign->plan.inputs)
        add_workload(campaign, input->workload);
}

/* An edited plugin has its own libraries; any other keeps those that it loaded late. */
static void inherit_environment(km_campaign *campaign, json_t *old)
{
    json_t *new =
        (json_t *)km_side_of(&(km_run){.record = campaign->record}, "", km_json_get(old, "name"))
            .environment,
           *plugin = NULL;
    const char *name = NULL;
    if (!new) {
        json_array_append(json_object_get(campaign->record, "environments"), old);
        return;
    }
    json_object_update_missing(json_object_get(new, "variables"),
                               json_object_get(old, "variables"));
    json_object_update_missing(json_object_get(new, "plugins"), json_object_get(old, "plugins"));
    json_object_foreach(json_object_get(old, "plugins"), name, plugin) {
        json_t *then = json_object_get(plugin, "libraries"),
               *present = json_object_get(json_object_get(json_object_get(new, "plugins"), name),
                                          "libraries");
        const char *path = km_json_get(plugin, "path");
        if (json_equal(json_object_get(then, path), json_object_get(present, path)))
            json_object_update_missing(present, then);
    }
}

void km_record_inherit(km_campaign *campaign, const km_run *earlier, bool carrying)
{
    static const char *const members[] = {"inputs", "limits", "control", "started", "from", NULL};
    json_t *record = campaign->record, *entry = NULL;
    size_t index = 0;
    KM_EACH_LISTED(member, members)
        if (!(carrying && km_equal(*member, "started")))
            json_object_set(record, *member, json_object_get(earlier->record, *member));
    json_object_update_missing(json_object_get(record, "workloads"),
                               json_object_get(earlier->record, "workloads"));
    json_array_foreach(json_object_get(earlier->record, "environments"), index, entry)
        inherit_environment(campaign, entry);
    km_index_inputs(campaign);
    if (carrying) {
        km_json_set(record, "from",
                    json_pack("{sososbso}", "folder",
                              km_json_text(km_path_real(&campaign->arena, earlier->folder)),
                              "started", km_json_text(km_json_get(earlier->record, "started")),
                              "complete", km_run_is_complete(earlier), "rerun",
                              km_json_strings(campaign->manner.rerun)));
        return;
    }
    campaign->start_s -= km_json_number(json_object_get(earlier->record, "seconds"), "wall", 0);
    campaign->measuring_s +=
        km_json_number(json_object_get(earlier->record, "seconds"), "measuring", 0);
}

void km_record_update(km_campaign *campaign)
{
    json_t *control = km_control_summary(&campaign->control);
    if (json_object_size(control) || !json_object_get(campaign->record, "control"))
        json_object_set(campaign->record, "control", control);
    json_decref(control);
    km_json_set(campaign->record, "seconds",
                json_pack("{sfsf}", "wall", round(1e3 * (km_now_s() - campaign->start_s)) / 1e3,
                          "measuring", round(1e3 * campaign->measuring_s) / 1e3));
}

void km_record_finish(km_campaign *campaign, bool complete)
{
    km_json_set_text(campaign->record, "finished", now(&campaign->arena));
    km_json_set(campaign->record, "complete", json_boolean(complete));
}
