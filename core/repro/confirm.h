/* Measures a comparison's inconclusive cases again, with more rounds. */
#pragma once

#include "compare/compare.h"
#include "runner/campaign.h"

/* Runs them into `folder` in each of their environments that can still be had here, reads that into
 * `confirmation`, which the caller frees last, and judges the comparison again. Its notes say what
 * was done and what could not be. */
km_status km_confirm(km_comparison *comparison, const char *folder, km_observer observer,
                     km_run *confirmation, km_error *error);
