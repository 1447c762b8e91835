/* Each device's bandwidth and arithmetic peak, and a case's share of them. */
#pragma once

#include "runner/campaign.h"

/* Measures what run.json's `limits` lack for the planned cases, with the workloads that calibrate.
 */
void km_find_limits(km_campaign *campaign);

/* NaN for what is not known. */
typedef struct km_limits {
    double gbytes_s, gflops, cache_bytes;
} km_limits;

km_limits km_limits_for(const km_campaign *campaign, const km_target *target);
