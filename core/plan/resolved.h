/* The config as the plan understood it, which is itself a config. */
#pragma once

#include "plan/parts.h"

json_t *km_resolved_config(const km_config *config);
void km_resolved_add_experiment(const km_planning *planning, km_planned_inputs inputs);
