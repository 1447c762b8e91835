/* Controls: fixed loops that no plugin, driver or library touches, and the load of other programs.
 * They say whether the machine itself ran differently in two campaigns. */
#pragma once

#include "model/record.h"

enum { KM_CONTROL_LOOPS = 2 };

/* Starts zeroed. */
typedef struct km_control {
    km_arena arena;
    uint32_t *buffer;
    double start_s, last_s, start_foreign_s;
    KM_LIST(double) times_us[KM_CONTROL_LOOPS];
} km_control;

/* Times the loops, in a few milliseconds, unless it did so a moment ago. */
void km_control_sample(km_control *control);
/* NULL before the first sample. */
const km_control_record *km_control_summary(km_control *control);
void km_control_free(km_control *control);
