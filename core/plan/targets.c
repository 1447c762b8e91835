/* Crosses an experiment's kernels with their options, devices, precisions and cache states. */
#include "plan/kernels.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"

#include <inttypes.h>

/* The ids of released results rest on these two texts. */
static const char *target_key(km_arena *arena, const km_target *target)
{
    return km_format(arena, "%s/%s\n%s\n%s\n%s\n%s %u", target->plugin->name, target->kernel,
                     target->options, target->precision, target->cache, target->device.kind,
                     target->device.ordinal);
}

/* The letter keeps a spreadsheet from reading the id as a number. */
const char *km_case_id(km_arena *arena, const km_planned_input *input, const char *identity,
                       const km_target *target)
{
    return km_format(arena, "c%016" PRIx64,
                     km_hash_text(km_format(arena, "%s\n%s\n%s\n%s", input->workload->name,
                                            identity, input->values, target->key)));
}

double km_least_rounds(const km_target *target)
{
    return target->effort.rounds ? target->effort.rounds : KM_LEAST_AUTO_ROUNDS;
}

bool km_has_target(km_targets targets, const km_target *target)
{
    KM_EACH(other, targets)
        if ((*other)->environment == target->environment && km_equal((*other)->key, target->key))
            return true;
    return false;
}

static void rule_out(km_target *target, km_status status, const char *reason)
{
    if (target->status == KM_OK) {
        target->status = status;
        target->reason = reason;
    }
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
    if (!km_contains(km_strings_of(kernel->precisions), target.precision))
        rule_out(&target, KM_UNSUPPORTED,
                 km_format(arena, "the kernel has no %s", target.precision));
    target.key = target_key(arena, &target);
    const char *unique = km_format(arena, "%zu %s", target.environment, target.key);
    if (json_object_get(planning->target_keys, unique))
        return;
    json_object_set_new_nocheck(planning->target_keys, unique, json_true());
    KM_APPEND(arena, planning->targets,
              memcpy(KM_NEW(arena, km_target, 1), &target, sizeof target));
}

/* A plugin without a fitting device gets rows that say so, unless only a glob brought it in. */
static km_known_devices devices_for(km_planning *planning, const km_match *match, km_target *target)
{
    km_arena *arena = planning->arena;
    const km_known_plugin *plugin = match->plugin;
    const km_nodes selectors = planning->experiment->devices;
    km_known_devices devices = km_select_devices(arena, plugin, selectors);
    if (plugin->status == KM_OK && devices.count)
        return devices;
    devices = (km_known_devices){0};
    km_strings asked = {0}, present = {0};
    KM_EACH(selector, selectors)
        KM_APPEND(arena, asked, (*selector)->text);
    KM_EACH(device, plugin->devices)
        km_add_once(arena, &present, km_format(arena, "%s (%s)", device->name, device->kind));
    rule_out(target, plugin->status, plugin->reason);
    rule_out(target, KM_UNAVAILABLE,
             km_format(arena, "no device matches '%s'; it has %s", km_join(arena, asked, ", "),
                       km_join(arena, present, ", ")));
    const bool implied = plugin->status == KM_OK ? !match->named
                                                 : !planning->experiment->kernels.count &&
                                                       km_status_is_skip(plugin->status);
    if (implied)
        km_add_once(arena, &planning->plan->notices,
                    km_format(arena, "left out %s: %s", plugin->name, target->reason));
    else
        KM_APPEND(arena, devices,
                  {km_contains(asked, "gpu")   ? "gpu"
                   : km_contains(asked, "cpu") ? "cpu"
                                               : plugin->usual_kind,
                   "", "", 0, 0});
    return devices;
}

static km_status add_match(km_planning *planning, const km_node *item, const km_match *match,
                           km_error *error)
{
    km_target target = {.environment = match->environment,
                        .plugin = match->plugin,
                        .kernel = match->kernel->name,
                        .effort = planning->experiment->effort,
                        .reason = ""};
    km_variants variants = {0};
    KM_TRY(km_expand_options(planning->arena, match->kernel->options, item, &variants, error));
    const km_known_devices devices = devices_for(planning, match, &target);
    KM_EACH(variant, variants) {
        target.settings = variant->settings;
        target.options = km_settings_text(planning->arena, variant->chosen, true);
        KM_EACH(device, devices)
            KM_EACH(precision, planning->precisions)
                KM_EACH(cache, planning->caches) {
                    target.device = *device;
                    target.precision = *precision;
                    target.cache = *cache;
                    add_target(planning, match->kernel, target);
                }
        if (planning->targets.count > KM_MOST_VARIANTS)
            return KM_REJECT(item, error,
                             "the experiment passes the limit of 50,000 cases on one input");
    }
    return KM_OK;
}

km_status km_plan_targets(km_planning *planning, km_error *error)
{
    const km_experiment *experiment = planning->experiment;
    const km_nodes items = experiment->kernels.count
                               ? experiment->kernels
                               : km_node_items(planning->arena, km_scalar(planning->arena, "*/*",
                                                                          experiment->workload));
    KM_EACH(item, items) {
        km_match_list matches = {0};
        KM_TRY(km_match_kernels(planning, *item, &matches, error));
        KM_EACH(match, matches)
            KM_TRY(add_match(planning, *item, match, error));
    }
    return KM_OK;
}
