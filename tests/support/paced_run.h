/* Real campaigns whose times are then made up, so that no test depends on a clock. */
#pragma once

#include "sandbox.h"

/* Kernels k1 to k3 on four inputs, `extra` added to the config, every round within 1% of 100 us. */
km_run *paced_run(const char *folder, const char *extra);
/* Sets the rows of the kernels that match, in that environment or, if it is NULL, in all. */
void pace(const km_run *run, const char *environment, const char *kernels, double time_us,
          double noise);
