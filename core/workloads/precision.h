/* The floating-point formats of the built-in workloads. */
#pragma once

#include <kmeter/base.h>

typedef struct km_precision {
    const char *name;
    uint32_t bytes;
    double roundoff; /* half the distance from 1 to the next number */
    double smallest; /* normal number */
    double largest;
} km_precision;

/* Ends in NULL; the default comes first. */
extern const char *const km_precision_names[];
/* The name must be one of those. */
const km_precision *km_precision_named(const char *name);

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
    const double error = got > expected.value ? got - expected.value : expected.value - got;
    if (error > tally->worst_ratio * expected.bound)
        tally->worst_ratio = error / expected.bound;
    if (!(error <= expected.bound) && !tally->wrong++)
        *tally = (km_tally){tally->worst_ratio, 1, index, got, expected};
}

/* KM_OK, or KM_WRONG with a sentence about `name`[index], one of `count` that were compared. */
km_status km_tally_verdict(const km_tally *tally, const char *name, int64_t count,
                           double *error_ratio, km_error *error);
