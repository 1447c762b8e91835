/* For workloads: the floating-point formats, and holding an output against its bounds. */
#ifndef KMETER_CHECKING_H
#define KMETER_CHECKING_H

#include "base.h"

#include <float.h>
#include <math.h>

typedef struct km_precision {
    const char *name;
    uint32_t bytes;
    double roundoff; /* half the distance from 1 to the next number */
    double smallest; /* normal number */
    double largest;
} km_precision;

/* For km_workload.precisions, in C. */
#define KM_REAL_PRECISIONS ((const char *const[]){"f64", "f32", NULL})

/* The name must be one of those. */
static inline const km_precision *km_precision_named(const char *name)
{
    static const km_precision f32 = {"f32", sizeof(float), FLT_EPSILON / 2, FLT_MIN, FLT_MAX};
    static const km_precision f64 = {"f64", sizeof(double), DBL_EPSILON / 2, DBL_MIN, DBL_MAX};
    return strcmp(name, f32.name) == 0 ? &f32 : &f64;
}

static inline double km_load(const km_precision *precision, const void *array, int64_t index)
{
    return precision->bytes == 4 ? ((const float *)array)[index] : ((const double *)array)[index];
}

static inline void km_put(const km_precision *precision, void *array, int64_t index, double value)
{
    if (precision->bytes == 4)
        ((float *)array)[index] = (float)value;
    else
        ((double *)array)[index] = value;
}

/* A result, and how far from it rounding can take a kernel. */
typedef struct km_expected {
    double value, bound;
} km_expected;

/* Collects the comparisons of one output. Starts zeroed. */
typedef struct km_tally {
    double worst_ratio;
    int64_t wrong, first_wrong;
    double got;           /* by the first wrong one */
    km_expected expected; /* of the first wrong one */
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
