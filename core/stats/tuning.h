/* How much a kernel's time depends on the luck of its tuning. */
#pragma once

#include <stddef.h>

/* So many fresh tunings show the spread; with fewer, the allowance stands in. */
enum { KM_TUNINGS_FOR_SPREAD = 5 };

/* The standard deviation, in logarithms, between the times of the choices. `choices` numbers the
 * choice of each round. The first `tunings` of them were made afresh. */
double km_tuning_spread(const double *times, const double *choices, size_t rounds, size_t tunings);
