/* A campaign that is about to add to the rows of an earlier run. */
#pragma once

#include "plan/plan.h"
#include "runner/observer.h"
#include "runner/options.h"

typedef struct km_continuation {
    const km_run_options *options;
    const km_plan *plan;
    const km_run_record *record; /* the campaign's own */
    const km_notifier *notifier;
    bool carrying; /* the rows come from another folder, by --from */
} km_continuation;
