/* What a run would do and what it found, for people. */
#pragma once

#include "model/run.h"
#include "results/failures.h"
#include "runner/campaign.h"

/* For --dry-run. */
void km_print_plan(km_campaign *campaign);

/* A table an input, then what failed and what was skipped. */
void km_print_summary(km_run *run);

void km_failures_print(km_arena *arena, const km_failures *failures);
