/* Finds the speed-ups that a run claims, by the method of `kmeter compare --by`. */
#include "artifact/claims.h"

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>

const char *km_portable_key(km_arena *arena, const km_row *row, km_axes axes)
{
    return km_format(
        arena, "%s\n%d",
        km_axes_key(arena, &row->at, KM_WORKLOAD_AXES | KM_KERNEL_AXES | KM_SETTING_AXES | axes),
        km_equal(row->device_id, "cpu"));
}

/* Without a glob the baseline is the first kernel with a result, so its name is part of the key. */
static void add_claims(km_claims *claims, km_comparison *comparison)
{
    km_arena *arena = &comparison->arena;
    km_comparison_judge(comparison);
    KM_EACH(group, comparison->groups) {
        const km_level *level = &comparison->levels.items[group->level];
        if (!group->measured)
            continue;
        const km_row *row = group->worst->new;
        const bool gate = km_is_gate(comparison);
        const char *label = km_group_label(comparison, group);
        KM_APPEND(arena, claims->list,
                  {km_format(arena, "%s\n%s\n%s", level->old.name, level->new.name,
                             km_portable_key(arena, row, KM_NO_AXIS)),
                   gate ? km_format(arena, "%s in %s", label, row->environment) : label,
                   gate ? km_format(arena, "itself in %s", level->old.name) : level->old.name,
                   group});
    }
}

km_status km_find_claims(km_claims *claims, const km_run *run, km_error *error)
{
    claims->by_kernel = (km_comparison){claims->threshold, .by = "kernel"};
    claims->by_environment = (km_comparison){claims->threshold, .by = "environment"};
    claims->by_reorder = (km_comparison){claims->threshold, .by = "reorder"};
    const km_status status = km_pair_levels(&claims->by_kernel, run, claims->baseline, error);
    if (status == KM_OK)
        add_claims(claims, &claims->by_kernel);
    if (km_pair_levels(&claims->by_environment, run, NULL, &KM_NO_ERROR) == KM_OK)
        add_claims(claims, &claims->by_environment);
    if (km_pair_levels(&claims->by_reorder, run, NULL, &KM_NO_ERROR) == KM_OK)
        add_claims(claims, &claims->by_reorder);
    return claims->baseline ? km_at("--baseline", status, error) : KM_OK;
}

void km_claims_free(km_claims *claims)
{
    km_arena_free(&claims->by_kernel.arena);
    km_arena_free(&claims->by_environment.arena);
    km_arena_free(&claims->by_reorder.arena);
}

/* A run of single rounds has no verdicts, so its figures are taken at their word. */
km_verdict km_direction_of(const km_claim *claim, double threshold)
{
    const km_change *time = &claim->group->time;
    if (!isnan(time->low))
        return time->verdict;
    if (fabs(time->estimate.centre) <= log1p(threshold))
        return KM_SAME;
    return time->estimate.centre < 0 ? KM_FASTER : KM_SLOWER;
}

const char *km_speed_up_text(km_arena *arena, const km_claim *claim)
{
    const km_change *time = &claim->group->time;
    const char *centre = km_factor_text(arena, exp(-time->estimate.centre));
    return isnan(time->low)
               ? km_format(arena, "%s (no interval)", centre)
               : km_format(arena, "%s (%s to %s)", centre, km_factor_text(arena, exp(-time->high)),
                           km_factor_text(arena, exp(-time->low)));
}
