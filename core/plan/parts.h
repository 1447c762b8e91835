/* What the planner's files share. */
#pragma once

#include "plan/plan.h"

typedef KM_LIST(km_variant) km_variants;

/* One experiment while it is planned. */
typedef struct km_planning {
    km_arena *arena;
    const km_config *config;
    const km_catalog *catalogs;
    const km_experiment *experiment;
    const km_workload *workload;
    km_strings precisions, caches, values;
    km_targets targets;
    json_t *target_keys; /* a set */
    km_plan *plan;
} km_planning;

enum { KM_MOST_CASES = 5000000, KM_MOST_VARIANTS = 50000 };

/* Every combination of the values in the map `given`, whose other keys it ignores. */
km_status km_expand_options(km_arena *arena, km_options options, const km_node *given,
                            km_variants *variants, km_error *error);
/* "name=value,name=value" */
const char *km_settings_text(km_arena *arena, km_settings settings, bool sorted);

/* Fills planning->targets. */
km_status km_plan_targets(km_planning *planning, km_error *error);

typedef KM_LIST(km_known_device) km_known_devices;
km_known_devices km_select_devices(km_arena *arena, const km_known_plugin *plugin,
                                   km_nodes selectors);
