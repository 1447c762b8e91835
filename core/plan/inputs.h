/* Expands the items of `inputs`. */
#pragma once

#include "plan/plan.h"

/* Appends the inputs that an item stands for. They have a name, but no other axes or targets yet.
 */
km_status km_expand_input(km_arena *arena, const km_workload *workload, const km_node *node,
                          km_planned_inputs *inputs, km_error *error);
/* The generator that text such as "stencil7:n=8" names, or NULL. */
const km_generator *km_generator_in(const km_workload *workload, const char *text);
