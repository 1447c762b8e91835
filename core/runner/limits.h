/* Measures each device's bandwidth and arithmetic peak, for the roofline. */
#pragma once

#include "runner/runner.h"

/* Adds what the record's `limits` lack for the planned cases, with the workloads that calibrate. */
void km_measure_limits(const km_runner *runner);
