/* Whether a campaign may add to the rows of an earlier run. */
#include "runner/resume.h"

#include "base/text.h"
#include "compare/compare.h"
#include "machine/machine.h"
#include "runner/batch.h"

/* What a scheduler or a restart changes, and what some drivers report anew each time. */
static const char *const harmless[] = {"kmeter *",
                                       "machine host",
                                       "machine memory",
                                       "machine online_cpus",
                                       "machine allowed_*",
                                       "variable *VISIBLE_DEVICES",
                                       "variable GPU_DEVICE_ORDINAL",
                                       "device * memory",
                                       "device * largest_allocation",
                                       "device cpu* max_clock",
                                       NULL};
static const char *const absent = "(none)";

bool km_is_to_be_measured(const km_manner *manner, const char *plugin, const char *kernel)
{
    return km_selects_kernel(manner->rerun, plugin, kernel) &&
           km_selects_kernel(manner->only, plugin, kernel);
}

/* Whether any of the plugin's planned kernels is measured again, or else whether any is not. */
static bool has_kernel(const km_campaign *campaign, const char *plugin, bool measured)
{
    KM_EACH(input, campaign->plan.inputs)
        KM_EACH(target, input->targets)
            if (km_equal((*target)->plugin->name, plugin) &&
                km_is_to_be_measured(&campaign->manner, plugin, (*target)->kernel) == measured)
                return true;
    return false;
}

/* Editing a kernel changes its plugin. Its libraries may change only if none of its rows is
 * carried. */
static bool comes_from_edit(const km_campaign *campaign, const km_difference *difference)
{
    bool edited = difference->plugins.count && !km_starts_with(difference->what, "device ");
    KM_EACH(plugin, difference->plugins)
        edited &=
            has_kernel(campaign, *plugin, true) &&
            (km_starts_with(difference->what, "plugin ") || !has_kernel(campaign, *plugin, false));
    return edited;
}

/* A container's name changes at each start, and a requeued shard may get another card. A library
 * that loads late is not known yet, and a plugin may have joined or left the config. */
static bool matters(const km_campaign *campaign, const km_difference *difference, bool carrying)
{
    KM_EACH_LISTED(pattern, harmless)
        if (km_matches(*pattern, difference->what))
            return false;
    if (campaign->manner.shard.count && !carrying && km_matches("device * id", difference->what))
        return false;
    if (km_equal(difference->old, absent) ||
        (km_equal(difference->new, absent) && !km_matches("device * name", difference->what)))
        return false;
    return !carrying || !comes_from_edit(campaign, difference);
}

/* A plugin that only a glob brought in is left out of the plan once it cannot run. */
static void add_lost_plugins(km_campaign *campaign, const km_run *earlier, size_t index,
                             km_strings *changes)
{
    const json_t *plugins = json_object_get(
        km_side_of(earlier, "", campaign->config.environments.items[index].name).environment,
        "plugins");
    KM_EACH(plugin, campaign->catalogs[index].plugins)
        if (plugin->status != KM_OK &&
            km_equal(km_json_get(json_object_get(plugins, plugin->name), "status"), "ok"))
            km_add_once(&campaign->arena, changes,
                        km_format(&campaign->arena, "%s ran then, and now cannot: %s", plugin->name,
                                  plugin->reason));
}

/* Variables are recorded by the plugins' patterns, so both sides must go by the earlier ones. */
static km_differences differences_in(km_campaign *campaign, const km_run *earlier, size_t index)
{
    const km_environment *environment = &campaign->config.environments.items[index];
    const km_run now = {.record = campaign->record};
    const km_side old = km_side_of(earlier, "", environment->name);
    if (!old.environment)
        return (km_differences){0};
    json_t *current = json_copy(json_array_get(json_object_get(now.record, "environments"), index));
    km_json_set(
        current, "variables",
        km_steering_variables(km_side_patterns(&campaign->arena, old), environment->variables));
    json_t *then_facts = km_side_facts(old),
           *now_facts = km_side_facts((km_side){"", &now, current});
    const km_differences differences =
        km_facts_differences(&campaign->arena, then_facts, now_facts, false);
    json_decref(then_facts);
    json_decref(now_facts);
    json_decref(current);
    return differences;
}

km_status km_check_same_setting(km_campaign *campaign, const km_run *earlier, km_error *error)
{
    const bool carrying = earlier->folder == campaign->manner.from;
    km_strings changes = {0};
    for (size_t i = 0; i < campaign->config.environments.count; i++) {
        const km_differences differences = differences_in(campaign, earlier, i);
        add_lost_plugins(campaign, earlier, i, &changes);
        KM_EACH(difference, differences)
            if (matters(campaign, difference, carrying))
                km_add_once(&campaign->arena, &changes,
                            km_format(&campaign->arena, "%s was %s, and is now %s",
                                      difference->what, difference->old, difference->new));
    }
    KM_EACH(change, changes)
        km_campaign_notice(campaign, *change);
    if (!changes.count)
        return KM_OK;
    return KM_FAIL(error, KM_ERROR,
                   "'%s' was measured before %s, so new rows would not compare with its own; undo "
                   "that, or measure into a new folder%s",
                   earlier->folder, changes.count == 1 ? "this change" : "these changes",
                   carrying ? " without --from"
                            : ". After editing a kernel, use --from and --rerun");
}
