/* Splits a plan into shards. */
#pragma once

#include "model/record.h"
#include "plan/plan.h"

/* Leaves the shard's inputs in the plan, and sets its `split`. */
void km_plan_keep_shard(km_arena *arena, km_plan *plan, km_shard *shard);
