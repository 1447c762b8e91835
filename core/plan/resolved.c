/* The config as the plan understood it, which is itself a config. */
#include "plan/resolved.h"

#include "base/file.h"
#include "base/number.h"
#include "base/text.h"
#include "machine/machine.h"
#include "workloads/collection.h"

json_t *km_resolved_config(const km_config *config)
{
    return json_pack("{sos[]}", "name", km_json_text(config->name), "experiments");
}

static json_t *dump_nodes(km_nodes nodes)
{
    return km_node_json(&(km_node){.kind = KM_LIST_NODE, .items = nodes});
}

static json_t *dump_environment(km_arena *arena, const km_environment *environment)
{
    json_t *variables = json_object();
    KM_EACH(change, environment->variables) {
        const char *name = km_copy_n(arena, *change, strcspn(*change, "=")),
                   *sign = strchr(*change, '=');
        km_json_set(variables, name,
                    sign ? km_json_text(km_unless_secret(name, sign + 1)) : json_null());
    }
    return json_pack("{soso}", "env", variables, "plugins",
                     km_json_strings(environment->plugin_folders));
}

static void dump_effort(km_arena *arena, km_effort effort, json_t *json)
{
    km_json_set_text(json, "rounds", effort.rounds ? km_exact_text(arena, effort.rounds) : "auto");
    km_json_set_text(json, "min_time", km_format(arena, "%gs", effort.min_time_s));
    km_json_set_text(json, "max_time", km_format(arena, "%gs", effort.max_time_s));
    km_json_set_text(json, "timeout", km_format(arena, "%gs", effort.timeout_s));
    km_json_set(json, "roofline", json_boolean(effort.roofline));
    km_json_set(json, "energy", json_boolean(effort.energy));
}

void km_resolved_add_experiment(const km_planning *planning, km_planned_inputs inputs)
{
    km_arena *arena = planning->arena;
    const km_experiment *experiment = planning->experiment;
    km_strings names = {0};
    KM_EACH(input, inputs)
        KM_APPEND(arena, names,
                  input->member ? km_format(arena, "%s:%s", km_collection_of(input->workload)->name,
                                            input->member)
                  : *input->path ? km_path_real(arena, input->path)
                                 : input->name);
    json_t *json =
        json_pack("{sososo}", "workload", km_json_text(planning->workload->name), "inputs",
                  km_json_strings(names), "precision", km_json_strings(planning->precisions));
    km_json_set(json, "cache", km_json_strings(planning->caches));
    if (planning->workload->values)
        km_json_set(json, "values", km_json_strings(planning->values));
    if (experiment->kernels.count)
        km_json_set(json, "kernels", dump_nodes(experiment->kernels));
    if (experiment->devices.count)
        km_json_set(json, "devices", dump_nodes(experiment->devices));
    dump_effort(arena, experiment->effort, json);
    KM_EACH(index, experiment->environments) {
        const km_environment *environment = &planning->config->environments.items[*index];
        km_json_set(km_json_child(json, "environments"), environment->name,
                    dump_environment(arena, environment));
    }
    json_array_append_new(json_object_get(planning->plan->resolved, "experiments"), json);
}
