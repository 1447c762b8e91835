/* The config as the plan understood it, which is itself a config. */
#pragma once

#include "plan/planning.h"

/* It has no experiment yet. */
km_node *km_resolved_config(km_arena *arena, const km_config *config);
void km_resolved_add_experiment(const km_planning *planning, km_planned_inputs inputs);
