/* The floating-point formats of the built-in workloads. */
#include "workloads/precision.h"

#include <float.h>
#include <math.h>

const char *const km_precision_names[] = {"f64", "f32", NULL};

const km_precision *km_precision_named(const char *name)
{
    static const km_precision f32 = {"f32", sizeof(float), FLT_EPSILON / 2, FLT_MIN, FLT_MAX};
    static const km_precision f64 = {"f64", sizeof(double), DBL_EPSILON / 2, DBL_MIN, DBL_MAX};
    return strcmp(name, f32.name) == 0 ? &f32 : &f64;
}

km_status km_tally_verdict(const km_tally *tally, const char *name, int64_t count,
                           double *error_ratio, km_error *error)
{
    *error_ratio = tally->worst_ratio;
    if (!tally->wrong)
        return KM_OK;
    const long long index = tally->first_wrong, wrong = tally->wrong;
    if (isnan(tally->got))
        return KM_FAIL(error, KM_WRONG,
                       "%s[%lld] is NaN or was never written; %lld of %lld are wrong", name, index,
                       wrong, (long long)count);
    return KM_FAIL(
        error, KM_WRONG, "%s[%lld] is %.17g, not %.17g within %.2g; %lld of %lld are wrong", name,
        index, tally->got, tally->expected.value, tally->expected.bound, wrong, (long long)count);
}
