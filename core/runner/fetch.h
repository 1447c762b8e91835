/* Fetches an input from its collection. */
#pragma once

#include "plan/plan.h"
#include "runner/observer.h"

/* Makes sure that an input from a collection is at its path. A failure is KM_BAD_INPUT. */
km_status km_fetch_input(const km_planned_input *input, km_observer observer, km_error *error);
