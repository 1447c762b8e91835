/* The axes whose choices come from a workload's source. */
#include "plan/source_axes.h"

#include "workloads/workloads.h"

static km_axis_choices with_choices(km_arena *arena, km_axis_choices given, const km_source *source)
{
    if (!source || !source->reorderings)
        return (km_axis_choices){given.axis};
    km_strings names = {0};
    KM_APPEND(arena, names, km_axis_default(given.axis));
    KM_EACH_LISTED(reordering, source->reorderings)
        KM_APPEND(arena, names, (*reordering)->name);
    km_row_column *axis = KM_NEW(arena, km_row_column, 1);
    *axis = *given.axis;
    axis->choices = names.items;
    return (km_axis_choices){axis, given.values};
}

void km_add_source_choices(km_planning *planning)
{
    km_arena *arena = planning->arena;
    const km_source *source = km_source_of(planning->workload);
    km_experiment *experiment = KM_NEW(arena, km_experiment, 1);
    *experiment = *planning->experiment;
    experiment->axes = (__typeof__(experiment->axes)){0};
    KM_EACH(given, planning->experiment->axes)
        KM_APPEND(arena, experiment->axes,
                  given->axis->source_choices ? with_choices(arena, *given, source) : *given);
    planning->experiment = experiment;
}
