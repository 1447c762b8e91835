/* For workloads: compares an output with its reference, within error bounds. */
#ifndef KMETER_CHECKING_H
#define KMETER_CHECKING_H

#include "base.h"
#include "precision.h"

#include <math.h>

/* A reference value, and the largest error that rounding can explain. */
typedef struct km_expected {
    double value, bound;
} km_expected;

/* Collects the comparisons of one output. Starts zeroed. */
typedef struct km_tally {
    double worst_ratio;         /* the largest error, as a share of its bound */
    int64_t wrong, first_wrong; /* how many are wrong, and the index of the first */
    double got;                 /* the first wrong value */
    km_expected expected;       /* what that should have been */
} km_tally;

static inline void km_tally_add(km_tally *tally, int64_t index, double got, km_expected expected)
{
    const double error = fabs(got - expected.value);
    if (error > tally->worst_ratio * expected.bound)
        tally->worst_ratio = error / expected.bound;
    if (!(error <= expected.bound) && !tally->wrong++) {
        tally->first_wrong = index;
        tally->got = got;
        tally->expected = expected;
    }
}

/* KM_OK, or KM_WRONG with a sentence about `name`[index], one of `count` that were compared. */
static inline km_status km_tally_verdict(const km_tally *tally, const char *name, int64_t count,
                                         double *error_ratio, km_error *error)
{
    const long long index = tally->first_wrong, wrong = tally->wrong;
    *error_ratio = tally->worst_ratio;
    if (!wrong)
        return KM_OK;
    if (isnan(tally->got))
        return KM_FAIL(error, KM_WRONG,
                       "%s[%lld] is NaN or was never written; %lld of %lld are wrong", name, index,
                       wrong, (long long)count);
    return KM_FAIL(
        error, KM_WRONG, "%s[%lld] is %.17g, not %.17g within %.2g; %lld of %lld are wrong", name,
        index, tally->got, tally->expected.value, tally->expected.bound, wrong, (long long)count);
}

#endif
