/* Keeps files of one short name apart in the results. */
#pragma once

#include "plan/plan.h"

/* Gives such files enough of their paths to tell them apart. */
void km_distinguish_names(km_arena *arena, km_planned_inputs inputs);
