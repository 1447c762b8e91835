/* Ranks what differs between two environments, and asks whether the machine itself has moved. */
#include "compare/parts.h"

#include "base/text.h"

#include <math.h>

enum { EXPLAINS_BONUS = 20, CLEARED_PENALTY = 50 };

/* Up to these, the controls vary by themselves. */
static const double quiet_shift = 0.03, quiet_load = 0.05;

/* The plugins that name a variable among those that steer them. */
static void attribute_variable(km_arena *arena, km_side side, km_difference *difference)
{
    const char *name = NULL;
    const json_t *plugin = NULL;
    json_object_foreach(json_object_get(side.environment, "plugins"), name, plugin) {
        const km_strings patterns = km_json_get_strings(arena, plugin, "variables");
        KM_EACH(pattern, patterns)
            if (km_matches(km_format(arena, "variable %s", *pattern), difference->what))
                km_add_once(arena, &difference->plugins, name);
    }
}

static km_strings troubled_plugins(km_comparison *comparison, size_t level)
{
    km_strings plugins = {0};
    KM_EACH(pair, comparison->pairs) {
        const bool slow = pair->fate == KM_BOTH_OK &&
                          (pair->time.verdict == KM_SLOWER ||
                           comparison->groups.items[pair->group].time.verdict == KM_SLOWER);
        if (pair->level == level &&
            (slow || pair->fate == KM_NOW_FAILS || pair->fate == KM_NOW_SKIPPED))
            km_add_once(&comparison->arena, &plugins, pair->old->plugin);
    }
    return plugins;
}

/* A difference gains if it touches all plugins in trouble, and is cleared if it touches none. */
static void weigh(km_difference *difference, km_strings troubled)
{
    size_t touched = 0;
    KM_EACH(plugin, troubled)
        touched += !difference->plugins.count || km_contains(difference->plugins, *plugin);
    if (troubled.count)
        difference->suspicion += touched == troubled.count ? EXPLAINS_BONUS
                                 : touched                 ? 0
                                                           : -CLEARED_PENALTY;
}

static int compare_differences(const void *left, const void *right)
{
    const km_difference *a = left, *b = right;
    return a->suspicion != b->suspicion ? KM_COMPARE(b->suspicion, a->suspicion)
                                        : strcmp(a->what, b->what);
}

const json_t *km_side_config(km_side side)
{
    const json_t *experiments =
                     json_object_get(json_object_get(side.run->record, "config"), "experiments"),
                 *found = NULL;
    for (size_t i = 0; i < json_array_size(experiments) && !found; i++)
        found = json_object_get(json_object_get(json_array_get(experiments, i), "environments"),
                                km_json_get(side.environment, "name"));
    return found;
}

/* A variable that only says where to look has had no effect if the same libraries were found. */
static void warn_if_alike(km_comparison *comparison, const km_level *level)
{
    static const char *const locators[] = {"variable LD_PRELOAD", "variable *PATH",
                                           "variable OCL_ICD_*", NULL};
    if (!comparison->by || !km_side_config(level->old) ||
        json_equal(km_side_config(level->old), km_side_config(level->new)))
        return;
    KM_EACH(difference, level->differences) {
        bool locates = false;
        KM_EACH_LISTED(pattern, locators)
            locates |= km_matches(*pattern, difference->what);
        if (!locates)
            return;
    }
    km_add_once(&comparison->arena, &comparison->warnings,
                km_format(&comparison->arena,
                          "The environments '%s' and '%s' differ in the config, but loaded the "
                          "same libraries and have the same settings. Is a path mistyped?",
                          level->old.name, level->new.name));
}

void km_explain_level(km_comparison *comparison, size_t index)
{
    km_level *level = &comparison->levels.items[index];
    json_t *old = km_side_facts(level->old), *new = km_side_facts(level->new);
    const km_strings troubled = troubled_plugins(comparison, index);
    level->differences = km_facts_differences(&comparison->arena, old, new, false);
    KM_EACH(difference, level->differences) {
        attribute_variable(&comparison->arena, level->new, difference);
        weigh(difference, troubled);
    }
    KM_SORT(level->differences, compare_differences);
    warn_if_alike(comparison, level);
    json_decref(old);
    json_decref(new);
}

static bool is_other_hardware(const km_run *old, const km_run *new)
{
    static const char *const telling[] = {"cpu",   "governor", "cpu_max_clock_khz",
                                          "boost", "no_turbo", NULL};
    KM_EACH_LISTED(key, telling)
        if (!km_equal(km_json_get(json_object_get(old->record, "machine"), *key),
                      km_json_get(json_object_get(new->record, "machine"), *key)))
            return true;
    return false;
}

void km_read_controls(km_comparison *comparison, const km_run *old, const km_run *new)
{
    km_arena *arena = &comparison->arena;
    const json_t *before = json_object_get(old->record, "control"),
                 *after = json_object_get(new->record, "control");
    const double core = log(km_json_number(after, "core_us", NAN) /
                            km_json_number(before, "core_us", NAN)),
                 memory = log(km_json_number(after, "memory_us", NAN) /
                              km_json_number(before, "memory_us", NAN));
    const double old_load = km_json_number(before, "other_load", 0),
                 new_load = km_json_number(after, "other_load", 0);
    const double shift = (core + memory) / 2,
                 loaded = fabs(log((1 - fmin(old_load, 0.9)) / (1 - fmin(new_load, 0.9))));
    const double slack = fmax(isfinite(shift) ? fabs(shift) - quiet_shift : 0, loaded - quiet_load);
    if (slack <= 0)
        return;
    /* Where the hardware or its settings changed, the change is the finding, not noise. */
    comparison->slack = is_other_hardware(old, new) ? 0 : slack;
    if (slack > quiet_shift)
        KM_APPEND(
            arena, comparison->notes,
            km_format(arena,
                      "The machine itself seems to have moved: kmeter's fixed CPU loops took "
                      "%+.0f%% time, and other programs used %.0f%% of the CPUs, then %.0f%%.%s",
                      100 * expm1(isfinite(shift) ? shift : 0), 100 * old_load, 100 * new_load,
                      comparison->slack > 0
                          ? km_format(arena,
                                      " Intervals on the CPU are %.0f%% wider at each end for it.",
                                      100 * expm1(slack))
                          : ""));
}
