/* One side of a comparison: a run, or one environment of it. */
#include "compare/compare.h"

km_side km_side_of(const km_run *run, const char *name, const char *environment)
{
    static const km_environment_record unknown = {.name = ""};
    const km_environment_record *found = km_find_environment(run->record.environments, environment);
    return (km_side){name, run, found ? found : &unknown};
}

const km_node *km_side_config(km_side side)
{
    return km_environment_config(&side.run->record, side.environment->name);
}

km_facts km_side_facts(km_arena *arena, km_side side)
{
    return km_facts_of(arena, &side.run->record, side.environment);
}
