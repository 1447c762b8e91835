/* Expands a config, one experiment after the other. */
#include "plan/planner.h"

#include "base/file.h"
#include "base/text.h"
#include "plan/axes.h"
#include "plan/inputs.h"
#include "plan/names.h"
#include "plan/programs.h"
#include "plan/resolved.h"
#include "plan/sampling.h"
#include "plan/source_axes.h"
#include "plan/targets.h"
#include "plan/variants.h"
#include "workloads/workloads.h"

static km_status find_workload(km_planning *planning, km_error *error)
{
    const km_node *name = planning->experiment->workload;
    km_strings known = {0};
    KM_EACH_LISTED(workload, km_builtin_workloads())
        KM_APPEND(planning->arena, known, (*workload)->name);
    KM_EACH(environment, planning->experiment->environments) {
        const km_catalog catalog = planning->plan->catalogs[*environment];
        KM_EACH(plugin, catalog)
            KM_EACH(workload, plugin->record.workloads)
                km_add_once(planning->arena, &known, *workload);
        if (!(planning->workload = km_find_workload(catalog, name->text)))
            return KM_REJECT(name, error, "there is no workload '%s'%s", name->text,
                             km_suggest(planning->arena, name->text, known));
    }
    return KM_OK;
}

static km_status expand_parameters(const km_planning *planning, km_variants *variants,
                                   km_error *error)
{
    km_arena *arena = planning->arena;
    const km_workload *workload = planning->workload;
    const km_experiment *experiment = planning->experiment;
    const km_node *given = experiment->parameters ? experiment->parameters : experiment->workload;
    const km_strings names = km_option_names(arena, workload->parameters);
    KM_EACH(key, given->keys)
        if (!km_contains(names, (*key)->text))
            return KM_REJECT(*key, error, "%s has no parameter '%s'%s", workload->name,
                             (*key)->text, km_suggest(arena, (*key)->text, names));
    return km_expand_options(arena, workload->parameters, given, variants, error);
}

/* Each way in which an input is prepared. These have no input of their own yet. */
static km_status list_preparations(const km_planning *planning, km_planned_inputs *preparations,
                                   km_error *error)
{
    km_arena *arena = planning->arena;
    const km_combinations alterations = km_cross_axes(planning, KM_VARIANT_AXES);
    km_variants variants = {0};
    KM_TRY(expand_parameters(planning, &variants, error));
    KM_EACH(variant, variants)
        KM_EACH(at, alterations) {
            km_planned_input preparation = {.at = *at, .parameters = variant->settings};
            preparation.at.workload = planning->workload->name;
            preparation.at.parameters = km_settings_text(
                arena,
                km_changed_settings(arena, planning->workload->parameters, variant->settings), true,
                " ");
            preparation.added_key = km_added_axes_key(arena, &preparation.at, KM_PREPARED_AXES);
            preparation.at.parameters = km_settings_text(arena, variant->chosen, true, " ");
            KM_APPEND(arena, *preparations, preparation);
        }
    return KM_OK;
}

static km_strings added_parameters_of(const km_planning *planning, km_settings parameters)
{
    const km_workload *workload = planning->workload;
    km_strings names = {0};
    KM_EACH_LISTED(setting, km_changed_settings(planning->arena, workload->parameters, parameters))
        if (km_contains(km_strings_of(workload->added_parameters), (*setting)->name))
            KM_APPEND(planning->arena, names, (*setting)->name);
    return names;
}

/* Gives each preparation a planning with its targets. Those that set the same added parameters
 * share one. */
static km_status plan_targets(const km_planning *planning, km_planned_inputs preparations,
                              km_planning **plannings, km_error *error)
{
    km_arena *arena = planning->arena;
    km_index keys = {0};
    KM_LIST(km_planning *) distinct = {0};
    for (size_t i = 0; i < preparations.count; i++) {
        const km_strings added = added_parameters_of(planning, preparations.items[i].parameters);
        const size_t number = km_index_number(arena, &keys, km_join(arena, added, " "));
        if (number == distinct.count) {
            km_planning *own = memcpy(KM_NEW(arena, km_planning, 1), planning, sizeof *own);
            own->added_parameters = added;
            KM_TRY(km_plan_targets(own, error));
            KM_APPEND(arena, distinct, own);
        }
        plannings[i] = distinct.items[number];
    }
    return KM_OK;
}

/* A case has one row, so one that two experiments ask for gets the settings of both. */
static const km_target *merge_settings(km_planning *planning, const km_target *earlier,
                                       const km_target *later)
{
    km_arena *arena = planning->arena;
    if (km_is_same_sampling(earlier->sampling, later->sampling))
        return earlier;
    km_target *merged = memcpy(KM_NEW(arena, km_target, 1), earlier, sizeof *earlier);
    merged->sampling = km_merge_sampling(arena, earlier->sampling, later->sampling);
    km_error notice = {0};
    (void)KM_REJECT(
        planning->experiment->node, &notice,
        "this experiment repeats cases with other settings. Each is measured once, with "
        "the most rounds, the longest times and all meters that were asked of it");
    km_add_once(arena, &planning->plan->notices, notice.message);
    return merged;
}

static void merge_targets(km_planning *planning, km_planned_input *earlier)
{
    km_arena scratch = {0};
    km_targets all = {0};
    bool *repeated = KM_NEW(&scratch, bool, planning->targets.count);
    KM_EACH(listed, earlier->targets) {
        const km_target *target = *listed;
        const size_t again = km_index_find(&planning->target_keys, km_placed_key(&scratch, target));
        if (again != KM_ABSENT) {
            repeated[again] = true;
            target = merge_settings(planning, target, planning->targets.items[again]);
        }
        KM_APPEND(planning->arena, all, target);
    }
    for (size_t i = 0; i < planning->targets.count; i++)
        if (!repeated[i])
            KM_APPEND(planning->arena, all, planning->targets.items[i]);
    planning->plan->case_count += all.count - earlier->targets.count;
    earlier->targets = all;
    km_arena_free(&scratch);
}

/* `listed` numbers the plan's inputs, so that one that is named twice is read once. */
static void add_input(km_planning *planning, km_planned_input input, km_index *listed)
{
    km_arena *arena = planning->arena;
    km_plan *plan = planning->plan;
    const size_t number = km_index_number(
        arena, listed,
        km_content_key(arena, &input,
                       *input.path ? km_path_real(arena, input.path) : input.identity));
    if (number == plan->listed.count) {
        input.targets = planning->targets;
        plan->case_count += input.targets.count;
        KM_APPEND(arena, plan->listed, input);
        return;
    }
    km_planned_input *earlier = &plan->listed.items[number];
    if (!km_equal(earlier->at.input, input.at.input))
        km_add_once(arena, &plan->notices,
                    km_format(arena, "%s is the same input as %s, and is measured once",
                              input.at.input, earlier->at.input));
    if (earlier->targets.items == planning->targets.items)
        return;
    earlier->cases_asked += input.cases_asked;
    merge_targets(planning, earlier);
}

static void add_inputs(km_planning *const *plannings, km_planned_inputs inputs,
                       km_planned_inputs preparations, km_index *listed)
{
    const km_planning *planning = plannings[0];
    const km_experiment *experiment = planning->experiment;
    const size_t cases_asked = KM_MAX(experiment->kernels.count, 1) *
                               km_cross_axes(planning, KM_SETTING_AXES).count *
                               experiment->environments.count;
    KM_EACH(input, inputs)
        KM_EACH(preparation, preparations) {
            km_axes_copy(&input->at, &preparation->at, KM_WORKLOAD_AXES | KM_VARIANT_AXES);
            input->parameters = preparation->parameters;
            input->added_key = preparation->added_key;
            input->cases_asked = (double)cases_asked;
            add_input(plannings[preparation - preparations.items], *input, listed);
        }
}

static km_status plan_experiment(km_planning *planning, km_index *listed, km_error *error)
{
    const km_plan *plan = planning->plan;
    km_planned_inputs inputs = {0}, preparations = {0};
    KM_TRY(find_workload(planning, error));
    KM_TRY(km_plan_program_parameters(planning, error));
    const km_input_search search = {planning->arena, planning->workload, &planning->plan->notices,
                                    &plan->config->recorded_inputs};
    km_add_source_choices(planning);
    KM_TRY(km_plan_axes(planning, error));
    KM_TRY(list_preparations(planning, &preparations, error));
    km_planning **plannings = KM_NEW(planning->arena, km_planning *, preparations.count);
    KM_TRY(plan_targets(planning, preparations, plannings, error));
    size_t cases_an_input = 0;
    for (size_t i = 0; i < preparations.count; i++)
        cases_an_input += KM_MAX(plannings[i]->targets.count, 1);
    KM_EACH(node, planning->experiment->inputs) {
        KM_TRY(km_expand_input(search, *node, &inputs, error));
        if (plan->listed.count + inputs.count > KM_MOST_VARIANTS ||
            plan->case_count + inputs.count * cases_an_input > KM_MOST_CASES)
            return KM_REJECT(*node, error,
                             "the config passes the limit of 50,000 inputs or 5,000,000 cases");
    }
    add_inputs(plannings, inputs, preparations, listed);
    km_resolved_add_experiment(planning, inputs);
    return KM_OK;
}

km_status km_plan_build(km_arena *arena, const km_config *config, km_catalog *catalogs,
                        km_plan *plan, km_error *error)
{
    km_index listed = {0};
    *plan = (km_plan){config, catalogs, .resolved = km_resolved_config(arena, config)};
    KM_EACH(experiment, config->experiments)
        KM_TRY(plan_experiment(&(km_planning){arena, plan, experiment}, &listed, error));
    km_distinguish_names(arena, plan->listed);
    KM_EACH(input, plan->listed)
        if (input->targets.count)
            KM_APPEND(arena, plan->inputs, *input);
    return KM_OK;
}
