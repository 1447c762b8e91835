/* Measures a plan, a few inputs at a time. */
#pragma once

#include "runner/runner.h"

/* `seed` is that of the order. A failed case is a row, and a failed write is the recorder's. */
void km_measure_plan(const km_runner *runner, uint64_t seed);
