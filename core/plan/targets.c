/* Crosses an experiment's kernels with their options, devices and settings. */
#include "plan/targets.h"

#include "base/error.h"
#include "base/text.h"
#include "plan/axes.h"
#include "plan/devices.h"
#include "plan/kernels.h"
#include "plan/programs.h"
#include "plan/variants.h"

typedef KM_LIST(km_target) km_target_list;

/* The first reason counts. */
static void rule_out(km_target *target, km_status status, const char *reason)
{
    if (target->status == KM_OK) {
        target->status = status;
        target->reason = reason;
    }
}

const char *km_placed_key(km_arena *arena, const km_target *target)
{
    return km_format(arena, "%zu %s", target->environment, target->key);
}

static void keep_target(km_planning *planning, km_target target)
{
    km_arena *arena = planning->arena;
    if (km_index_add(arena, &planning->target_keys, km_placed_key(arena, &target)))
        KM_APPEND(arena, planning->targets,
                  memcpy(KM_NEW(arena, km_target, 1), &target, sizeof target));
}

static void add_target(km_planning *planning, const km_kernel *kernel, km_target target)
{
    km_arena *arena = planning->arena;
    if (kernel->workload_version != planning->workload->version)
        rule_out(&target, KM_UNAVAILABLE,
                 km_format(arena,
                           "the kernel is written for version %u of %s, and this is version %u",
                           kernel->workload_version, planning->workload->name,
                           planning->workload->version));
    if (!km_contains(km_strings_of(kernel->precisions), target.at.precision))
        rule_out(&target, KM_UNSUPPORTED,
                 km_format(arena, "the kernel has no %s", target.at.precision));
    KM_EACH(name, planning->added_parameters)
        if (!km_contains(km_strings_of(kernel->parameters), *name))
            rule_out(&target, KM_UNSUPPORTED, km_format(arena, "the kernel has no '%s'", *name));
    target.key = km_target_key(arena, &target);
    keep_target(planning, target);
}

/* A plugin without a fitting device gets rows that say so, unless only a glob brought it in. */
static void add_missing_device(km_planning *planning, const km_match *match, km_target target,
                               km_target_list *placed)
{
    km_arena *arena = planning->arena;
    const km_plugin_record *plugin = &match->plugin->record;
    km_strings asked = {0}, present = {0};
    KM_EACH(selector, planning->experiment->devices)
        KM_APPEND(arena, asked, (*selector)->text);
    KM_EACH(device, plugin->devices)
        km_add_once(arena, &present, km_format(arena, "%s (%s)", device->name, device->kind));
    rule_out(&target, plugin->status, plugin->reason);
    rule_out(&target, KM_UNAVAILABLE,
             km_format(arena, "no device matches '%s'; it has %s", km_join(arena, asked, ", "),
                       km_join(arena, present, ", ")));
    const bool implied = plugin->status == KM_OK ? !match->named
                                                 : !planning->experiment->kernels.count &&
                                                       km_status_is_skip(plugin->status);
    target.at.device = target.at.device_id = "";
    target.device_kind = km_contains(asked, "cpu") ? "cpu" : match->plugin->usual_kind;
    if (km_contains(asked, "gpu"))
        target.device_kind = "gpu";
    if (implied)
        km_add_once(arena, &planning->plan->notices,
                    km_format(arena, "left out %s: %s", plugin->name, target.reason));
    else
        KM_APPEND(arena, *placed, target);
}

/* The match on each of its devices. These have no options or settings yet. */
static km_target_list place_on_devices(km_planning *planning, const km_match *match)
{
    const km_plugin_record *plugin = &match->plugin->record;
    const km_selected_devices devices =
        km_select_devices(planning->arena, plugin, planning->experiment->devices);
    km_target_list placed = {0};
    km_target target = {
        .at = {.plugin = plugin->name,
               .kernel = match->kernel->name,
               .environment = planning->plan->config->environments.items[match->environment].name},
        .environment = match->environment,
        .plugin = match->plugin,
        .sampling = planning->experiment->sampling,
        .reason = ""};
    if (plugin->status != KM_OK || !devices.count) {
        add_missing_device(planning, match, target, &placed);
        return placed;
    }
    KM_EACH(device, devices) {
        target.at.device = (*device)->name;
        target.at.device_id = (*device)->id;
        target.device_kind = (*device)->kind;
        target.device_index = km_device_index(plugin, *device);
        target.device_ordinal = km_device_ordinal(plugin, *device);
        KM_APPEND(planning->arena, placed, target);
    }
    return placed;
}

/* Takes out the options that have no effect with these parameters. Variants that then agree give
 * one target. */
static km_variant without_idle_options(const km_planning *planning, km_options options,
                                       km_variant variant)
{
    KM_LIST(const km_setting *) all = {0}, chosen = {0};
    KM_EACH_LISTED(listed, options) {
        const km_option *option = *listed;
        const km_setting *setting = variant.settings[listed - options];
        const char *usual = km_option_is_axis(option) ? option->choices[0] : option->fallback;
        if (usual && option->only_with &&
            !km_contains(planning->added_parameters, option->only_with))
            (void)km_option_parse(planning->arena, option, usual, &setting, &KM_NO_ERROR);
        else if (km_setting_named(variant.chosen, option->name))
            KM_APPEND(planning->arena, chosen, setting);
        KM_APPEND(planning->arena, all, setting);
    }
    return (km_variant){all.count ? all.items : variant.settings, chosen.items};
}

static km_status add_match(km_planning *planning, const km_node *item, const km_match *match,
                           km_error *error)
{
    km_variants variants = {0};
    KM_TRY(km_expand_options(planning->arena, match->kernel->options, item, &variants, error));
    const km_target_list placed = place_on_devices(planning, match);
    const km_combinations settings = km_cross_axes(planning, KM_SETTING_AXES);
    KM_EACH(target, placed)
        KM_TRY(km_plan_program(planning, target, error));
    KM_EACH(variant, variants) {
        *variant = without_idle_options(planning, match->kernel->options, *variant);
        KM_EACH(target, placed) {
            target->settings = variant->settings;
            target->at.options = km_settings_text(planning->arena, variant->chosen, true, ",");
            KM_EACH(setting, settings) {
                km_axes_copy(&target->at, setting, KM_SETTING_AXES);
                add_target(planning, match->kernel, *target);
            }
        }
        if (planning->targets.count > KM_MOST_VARIANTS)
            return KM_REJECT(item, error,
                             "the experiment passes the limit of 50,000 cases on one input");
    }
    return KM_OK;
}

static bool has_plugin(km_catalog catalog, const char *name)
{
    KM_EACH(plugin, catalog)
        if (km_equal(plugin->record.name, name))
            return true;
    return false;
}

/* An environment that lacks a plugin which another has gets rows that say so. */
static void add_missing_plugins(km_planning *planning)
{
    km_arena *arena = planning->arena;
    for (size_t i = 0, count = planning->targets.count; i < count; i++)
        KM_EACH(environment, planning->experiment->environments) {
            km_target target = *planning->targets.items[i];
            if (has_plugin(planning->plan->catalogs[*environment], target.at.plugin))
                continue;
            target.environment = *environment;
            target.at.environment = planning->plan->config->environments.items[*environment].name;
            target.status = KM_UNAVAILABLE;
            target.reason = km_format(arena, "the environment '%s' has no plugin %s",
                                      target.at.environment, target.at.plugin);
            km_add_once(arena, &planning->plan->notices, target.reason);
            keep_target(planning, target);
        }
}

km_status km_plan_targets(km_planning *planning, km_error *error)
{
    const km_experiment *experiment = planning->experiment;
    const km_nodes all =
        km_node_items(planning->arena, km_scalar(planning->arena, "*/*", experiment->workload));
    const km_nodes items = experiment->kernels.count ? experiment->kernels : all;
    KM_EACH(item, items) {
        km_match_list matches = {0};
        KM_TRY(km_match_kernels(planning, *item, &matches, error));
        KM_EACH(match, matches)
            KM_TRY(add_match(planning, *item, match, error));
    }
    add_missing_plugins(planning);
    km_tell_idle_selectors(planning);
    return KM_OK;
}
