/* Has a set of fresh workers measure a round of some cases. */
#pragma once

#include "runner/runner.h"
#include "runner/scheduler.h"

/* What the cases keep lives in the arena. */
void km_measure_round(const km_runner *runner, km_arena *arena, km_heats heats, km_random *random);
