/* What the control beside the samples says about a CPU in two runs. */
#pragma once

#include "base/memory.h"
#include "model/row.h"
#include "stats/change.h"

/* The controls of one side's rounds on the CPU, in logarithms. Starts zeroed. */
typedef struct km_pace {
    km_numbers controls, exchanges;
    bool busy_host;
    /* Set by km_settle_pace(): about the least and the most of each. */
    double quiet, slow, near, far;
} km_pace;

/* False for a row of another device, or of a release without the control. */
bool km_has_pace(const km_row *row);
void km_add_to_pace(km_arena *arena, km_pace *pace, const km_row *row);
void km_settle_pace(km_pace *pace);

/* One side of a case. `quiet` and `near` are the controls of an undisturbed machine. */
typedef struct km_paced_row {
    const km_row *row;
    const km_pace *pace;
    double quiet, near;
} km_paced_row;

bool km_was_disturbed(km_paced_row side);
/* How far a side's best time may be too high, because none of its rounds found the machine quiet.
 * `other` shows how much the kernel feels a disturbance. */
double km_unseen_disturbance(km_arena *arena, km_paced_row side, km_paced_row other);
/* The time of the fastest sample of each round. */
km_numbers km_best_times(km_arena *arena, const km_row *row);
