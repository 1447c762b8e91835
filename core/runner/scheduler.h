/* Decides which cases get another round, in which order, and which of them take turns. It starts no
 * process and keeps no clock. */
#pragma once

#include "runner/cases.h"

#include <kmeter/random.h>

/* The most workers that are alive together. */
enum { KM_MOST_IN_TURN = 64 };

/* What one set of fresh workers measures, all on one input. The cases of a heat take fine turns,
 * each in a worker of its own; a heat of one case is measured in one piece. */
typedef KM_LIST(km_case_list) km_heats;
typedef KM_LIST(km_heats) km_schedule;

/* Sets `needs_more` for those cases of the input that no verdict waits for: true if the case's own
 * time is unsure. Cases that take turns, or differ only in their environment, share one answer. */
void km_decide_more_rounds(km_open_input *input);
/* True if the case needs another round. Call km_decide_more_rounds() first. */
bool km_is_due(const km_case_state *state);
bool km_has_wide_interval(const km_case_state *state);
/* True if two cases of one set of heats can use the same worker. */
bool km_share_worker(const km_case_state *a, const km_case_state *b);
/* The next round of every case that is due, shuffled; empty once none is. Workers that differ only
 * in their environment take turns or follow each other, so that they meet the same disturbances. */
km_schedule km_schedule_round(km_arena *arena, km_open_inputs inputs, km_random *random);
