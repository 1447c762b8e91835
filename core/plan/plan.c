/* Expands a config, one experiment after the other. */
#include "plan/resolved.h"

#include "base/file.h"
#include "base/text.h"
#include "workloads/workloads.h"

const km_known_plugin *km_provider_of(const km_catalog *catalog, const char *workload)
{
    KM_EACH(plugin, catalog->plugins)
        if (km_workload_named(plugin->declared->workloads, workload) &&
            !km_workload_named(km_builtin_workloads, workload))
            return plugin;
    return NULL;
}

const km_workload *km_find_workload(const km_catalog *catalog, const char *name)
{
    const km_known_plugin *provider = km_provider_of(catalog, name);
    return km_workload_named(provider ? provider->declared->workloads : km_builtin_workloads, name);
}

static km_status find_workload(km_planning *planning, km_error *error)
{
    const km_node *name = planning->experiment->workload;
    if ((planning->workload = km_workload_named(km_builtin_workloads, name->text)))
        return KM_OK;
    km_strings known = {0};
    KM_EACH_LISTED(workload, km_builtin_workloads)
        KM_APPEND(planning->arena, known, (*workload)->name);
    KM_EACH(environment, planning->experiment->environments) {
        const km_catalog *catalog = &planning->catalogs[*environment];
        const km_known_plugin *provider = km_provider_of(catalog, name->text);
        KM_EACH(plugin, catalog->plugins)
            KM_EACH_LISTED(workload, plugin->declared->workloads)
                km_add_once(planning->arena, &known, (*workload)->name);
        if (!provider)
            return KM_REJECT(name, error, "there is no workload '%s'%s", name->text,
                             km_suggest(planning->arena, name->text, known));
        planning->workload = km_workload_named(provider->declared->workloads, name->text);
    }
    return KM_OK;
}

static const char *usual_spelling(const char *word)
{
    static const char *const synonyms[][2] = {
        {"float", "f32"},  {"single", "f32"}, {"fp32", "f32"},   {"float32", "f32"},
        {"double", "f64"}, {"fp64", "f64"},   {"float64", "f64"}};
    for (size_t i = 0; i < KM_COUNT(synonyms); i++)
        if (km_equal(word, synonyms[i][0]))
            return synonyms[i][1];
    return word;
}

/* The default is the first choice. */
static km_status choose(km_arena *arena, const char *key, km_nodes nodes,
                        const char *const *choices, km_strings *chosen, km_error *error)
{
    const km_strings known = km_strings_of(choices);
    KM_EACH(node, nodes) {
        const km_strings words = km_split(arena, (*node)->text, ", ");
        KM_EACH(word, words) {
            const char *choice = km_contains(known, *word) ? *word : usual_spelling(*word);
            if (known.count && !km_contains(known, choice))
                return KM_REJECT(*node, error, "'%s' cannot be '%s'%s", key, *word,
                                 km_suggest(arena, *word, known));
            km_add_once(arena, chosen, known.count ? choice : "");
        }
    }
    if (!chosen->count)
        KM_APPEND(arena, *chosen, known.count ? known.items[0] : "");
    return KM_OK;
}

/* `places` maps what identifies an input to its index, so that one named twice is read once. */
static void add_input(km_planning *planning, km_planned_input input, json_t *places)
{
    km_arena *arena = planning->arena;
    km_plan *plan = planning->plan;
    const char *key = km_format(arena, "%s\n%s\n%s", input.workload->name, input.values,
                                *input.path ? km_path_real(arena, input.path) : input.identity);
    const size_t place = km_number_of(places, key);
    input.breadth =
        (double)(KM_MAX(planning->experiment->kernels.count, 1) * planning->precisions.count *
                 planning->caches.count * planning->experiment->environments.count);
    if (place == plan->listed.count) {
        input.targets = planning->targets;
        plan->case_count += input.targets.count;
        KM_APPEND(arena, plan->listed, input);
        return;
    }
    km_planned_input *earlier = &plan->listed.items[place];
    if (!km_equal(earlier->name, input.name))
        km_add_once(arena, &plan->notices,
                    km_format(arena, "%s is the same input as %s, and is measured once", input.name,
                              earlier->name));
    if (earlier->targets.items == planning->targets.items)
        return;
    km_targets all = {0};
    earlier->breadth += input.breadth;
    KM_EACH(target, earlier->targets)
        KM_APPEND(arena, all, *target);
    KM_EACH(target, planning->targets)
        if (!km_has_target(earlier->targets, *target))
            KM_APPEND(arena, all, *target);
    plan->case_count += all.count - earlier->targets.count;
    earlier->targets = all;
}

static km_status plan_experiment(km_planning *planning, json_t *places, km_error *error)
{
    static const char *const caches[] = {"warm", "cold", NULL};
    km_arena *arena = planning->arena;
    const km_experiment *experiment = planning->experiment;
    KM_TRY(find_workload(planning, error));
    KM_TRY(choose(arena, "precision", experiment->precisions, planning->workload->precisions,
                  &planning->precisions, error));
    KM_TRY(choose(arena, "values", experiment->values, planning->workload->values,
                  &planning->values, error));
    KM_TRY(choose(arena, "cache", experiment->caches, caches, &planning->caches, error));
    KM_TRY(km_plan_targets(planning, error));
    km_planned_inputs inputs = {0};
    KM_EACH(node, experiment->inputs) {
        KM_TRY(km_expand_input(arena, planning->workload, *node, &inputs, error));
        if (planning->plan->listed.count + inputs.count > KM_MOST_VARIANTS ||
            planning->plan->case_count +
                    inputs.count * planning->values.count * planning->targets.count >
                KM_MOST_CASES)
            return KM_REJECT(*node, error,
                             "the config passes the limit of 50,000 inputs or 5,000,000 cases");
    }
    KM_EACH(input, inputs)
        KM_EACH(values, planning->values) {
            input->values = *values;
            add_input(planning, *input, places);
        }
    km_resolved_add_experiment(planning, inputs);
    return KM_OK;
}

km_status km_plan_build(km_arena *arena, const km_config *config, const km_catalog *catalogs,
                        km_plan *plan, km_error *error)
{
    *plan = (km_plan){.resolved = km_resolved_config(config)};
    json_t *places = json_object();
    km_status status = KM_OK;
    for (size_t i = 0; i < config->experiments.count && status == KM_OK; i++) {
        km_planning planning = {.arena = arena,
                                .config = config,
                                .catalogs = catalogs,
                                .experiment = &config->experiments.items[i],
                                .target_keys = json_object(),
                                .plan = plan};
        status = plan_experiment(&planning, places, error);
        json_decref(planning.target_keys);
    }
    json_decref(places);
    km_distinguish_names(arena, plan->listed);
    KM_EACH(input, plan->listed)
        if (input->targets.count)
            KM_APPEND(arena, plan->inputs, *input);
    return status;
}
