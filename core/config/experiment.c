/* The names and defaults of an experiment's settings. */
#include "config/experiment.h"

#include <math.h>

const char *const km_turns_names[] = {"auto", "fine", "round", NULL};

/* One second at the default `max_time`. */
double km_budget_s(const km_sampling_limits *sampling)
{
    return isnan(sampling->budget_s) ? 10 * sampling->max_time_s : sampling->budget_s;
}
