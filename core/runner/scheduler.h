/* Decides which cases get another round, and in which order. It starts no process and keeps no
 * clock. */
#pragma once

#include "runner/cases.h"

#include <kmeter/random.h>

/* One worker's share of a round: cases of one input, plugin and environment. */
typedef KM_LIST(km_case_list) km_schedule;

/* Sets `needs_more` for all cases of the input. A case has one answer in all environments, so that
 * they get the same rounds. */
void km_decide_more_rounds(km_open_input *input);
/* True if the case needs another round. Call km_decide_more_rounds() first. */
bool km_is_due(const km_case_state *state);
/* True if its own rounds leave its time unsure. */
bool km_has_wide_interval(const km_case_state *state);
/* The next round of every case that is due, shuffled; empty once none is. Workers that differ only
 * in their environment follow each other, so that they meet the same disturbances. */
km_schedule km_schedule_round(km_arena *arena, km_open_inputs inputs, km_random *random);
