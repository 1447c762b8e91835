/* One experiment while it is planned. */
#pragma once

#include "base/index.h"
#include "plan/plan.h"

enum { KM_MOST_CASES = 5000000 };

/* The values that the experiment has on an axis, in their usual spelling. */
typedef struct km_axis_values {
    const km_row_column *axis;
    km_strings values;
    bool given; /* by the config */
} km_axis_values;

typedef struct km_planning {
    km_arena *arena;
    km_plan *plan;
    const km_experiment *experiment;
    const km_workload *workload;
    KM_LIST(km_axis_values) axes;
    km_strings added_parameters; /* of the workload, that are not at their defaults */
    km_targets targets;          /* for those */
    km_index target_keys;        /* numbers them, by km_placed_key() */
} km_planning;
