/* Judges many old-against-new contrasts at once. docs/compare.md gives the method and its record.
 */
#pragma once

#include "stats/estimate.h"

#include <stdbool.h>

typedef enum { KM_INCONCLUSIVE, KM_SAME, KM_SLOWER, KM_FASTER } km_verdict;

/* All in logarithms of new time over old. Without any estimate of noise, the ends are NaN. */
typedef struct km_change {
    km_estimate estimate;
    double slack;     /* by which a control has widened each end */
    double low, high; /* of the 95% interval */
    km_verdict verdict;
} km_change;

typedef struct km_rounds {
    const double *times;
    size_t count; /* at least 1 */
    size_t pool;  /* rounds that share a pool are about equally noisy */
} km_rounds;

typedef struct km_contrast {
    km_rounds old, new;
    size_t group;
    bool drifts;  /* the two sides were not measured in turn */
    double slack; /* how far a control has moved between them */
    km_change change;
} km_contrast;

typedef struct km_contrasts {
    km_contrast *items;
    size_t count, pool_count, group_count;
    km_change *groups; /* the geometric mean of each; room for group_count */
} km_contrasts;

/* Fills in every change. `threshold` is a share, such as 0.05. */
void km_judge_contrasts(km_contrasts contrasts, double threshold);

/* Benjamini and Hochberg: the largest p-value that is a discovery at that rate, or -1. */
double km_discovery_limit(const double *p_values, size_t count, double rate);
const char *km_verdict_name(km_verdict verdict);
