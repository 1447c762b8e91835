/* A change of time with its interval, and the verdict on it. */
#pragma once

#include "stats/estimate.h"

#include <stdbool.h>

typedef enum { KM_INCONCLUSIVE, KM_SAME, KM_SLOWER, KM_FASTER } km_verdict;

/* How far the machine may have made a change look larger, and smaller, than it is. */
typedef struct km_slack {
    double larger, smaller;
} km_slack;

/* All in logarithms of new time over old. Without any estimate of noise, the ends are NaN. */
typedef struct km_change {
    km_estimate estimate;
    km_slack slack;
    double low, high; /* of the 95% interval */
    km_verdict verdict;
    bool is_mean; /* over several inputs */
} km_change;

/* Sets the intervals and verdicts of changes that are judged together. `threshold` is a share, such
 * as 0.05. */
void km_decide_changes(km_change **changes, size_t count, double threshold);
/* True if the change is so surely beyond the threshold, or within it, that measuring may stop. */
bool km_is_decided(const km_change *change, double threshold);
/* The smallest true change that would be `slower` nine times in ten, were it the only one among
 * `count`. Infinite without an estimate of noise. */
double km_detectable_loss(const km_change *change, size_t count, double threshold);
/* Benjamini and Hochberg: the largest p-value that is a discovery at that rate, or -1. */
double km_discovery_limit(const double *p_values, size_t count, double rate);
const char *km_verdict_name(km_verdict verdict);
