/* Builds run.json. docs/results.md has its format. */
#pragma once

#include "runner/campaign.h"

/* Starts the identity of a file that could not be read. */
#define KM_UNREAD "unread "

/* Sets campaign->record and campaign->extra_columns. */
void km_record_start(km_campaign *campaign, double seed);
/* Takes over what an earlier run's record says of the rows that stay. */
void km_record_inherit(km_campaign *campaign, const km_run *earlier, bool carrying);
/* Makes the inputs that the record has taken over known to the functions below. */
void km_index_inputs(km_campaign *campaign);
/* What identifies the input's content, if it is generated or has not changed since it was recorded;
 * else NULL. */
const char *km_known_identity(const km_campaign *campaign, km_arena *arena,
                              const km_planned_input *input);
bool km_was_unread(const km_campaign *campaign, km_arena *arena, const km_planned_input *input);
void km_record_input(km_campaign *campaign, const km_planned_input *input, const char *identity);
/* Brings the control and the times up to date. */
void km_record_update(km_campaign *campaign);
void km_record_finish(km_campaign *campaign, bool complete);
