/* The axes whose values a config lists by name, such as `precision`. */
#pragma once

#include "plan/planning.h"

typedef KM_LIST(km_coordinates) km_combinations;

/* Checks the experiment's values against its workload, and fills planning->axes. */
km_status km_plan_axes(km_planning *planning, km_error *error);
/* Every combination of the values on those axes. The last axis turns fastest. */
km_combinations km_cross_axes(const km_planning *planning, km_axes axes);
