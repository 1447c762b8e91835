/* Builds run.json. docs/results.md has its format. */
#pragma once

#include "runner/campaign.h"

/* Sets campaign->record and campaign->extra_columns. */
void km_record_start(km_campaign *campaign, double seed);
void km_record_input(km_campaign *campaign, const km_planned_input *input, const char *identity);
void km_record_finish(km_campaign *campaign, bool complete);
