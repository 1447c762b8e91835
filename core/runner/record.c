/* Builds run.json. */
#include "runner/record.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "base/version.h"
#include "machine/machine.h"
#include "workloads/workloads.h"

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
    campaign->record =
        json_pack("{si so ss sn sb s{ssssss} so so s[] sO}", "format_version", KM_FORMAT_VERSION,
                  "name", km_json_text(campaign->config.name), "started", now(&campaign->arena),
                  "finished", "complete", false, "kmeter", "version", km_version, "commit",
                  km_commit, "compiler", km_compiler, "machine", km_machine_facts(), "environments",
                  environments, "inputs", "config", campaign->plan.resolved);
    KM_EACH_LISTED(workload, km_builtin_workloads)
        add_workload(campaign, *workload);
    KM_EACH(input, campaign->plan.inputs)
        add_workload(campaign, input->workload);
}

void km_record_input(km_campaign *campaign, const km_planned_input *input, const char *identity)
{
    json_t *entry = json_object();
    km_json_set_text(entry, "name", input->name);
    km_json_set_text(entry, "workload", input->workload->name);
    km_json_set_text(entry, "values", input->values);
    if (*input->path)
        km_json_set_text(entry, "path", km_path_real(&campaign->arena, input->path));
    km_json_set_text(entry, *input->path ? "hash" : "generator", identity);
    json_array_append_new(json_object_get(campaign->record, "inputs"), entry);
}

void km_record_finish(km_campaign *campaign, bool complete)
{
    km_json_set_text(campaign->record, "finished", now(&campaign->arena));
    km_json_set(campaign->record, "complete", json_boolean(complete));
}
