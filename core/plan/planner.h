/* Expands a config into a plan. */
#pragma once

#include "plan/plan.h"

/* `catalogs` has one for each of the config's environments. The plan keeps both. */
km_status km_plan_build(km_arena *arena, const km_config *config, km_catalog *catalogs,
                        km_plan *plan, km_error *error);
