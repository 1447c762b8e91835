/* The axes whose choices come from a workload's source, as those of `reorder` do. */
#pragma once

#include "plan/planning.h"

/* Replaces the experiment by one whose axes have those choices. Without a source that has any, what
 * the config says of such an axis is ignored, and the axis stays at its default. */
void km_add_source_choices(km_planning *planning);
