/* Checks that a campaign may add to the rows of an earlier run. */
#pragma once

#include "model/run.h"
#include "runner/continuation.h"

/* Fails, with a notice for each difference, unless `earlier` had the same hardware and software.
 * Another machine of the same kind will do. */
km_status km_check_same_machine(const km_continuation *campaign, const km_run *earlier,
                                km_error *error);
