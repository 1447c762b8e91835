/* Has one worker measure a round of some cases. */
#pragma once

#include "runner/cases.h"
#include "runner/runner.h"

/* The cases share their input, plugin and environment. What they keep lives in the arena. */
void km_measure_round(const km_runner *runner, km_arena *arena, km_case_list cases);
/* Adds the case's row to the folder, if it has an outcome. The `last` goes to the observer too. */
void km_save_case(const km_runner *runner, const km_case_state *state, bool last);
