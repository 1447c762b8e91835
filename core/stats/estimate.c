/* Estimates of a centre that a few wild values do not move. */
#include "stats/estimate.h"

#include "base/memory.h"
#include "stats/distribution.h"

#include <math.h>
#include <stdlib.h>

static double *sorted_copy(const double *values, size_t count)
{
    double *sorted = km_alloc(count, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = values[i];
    km_sort(sorted, count, sizeof *sorted, km_compare_doubles);
    return sorted;
}

double km_median(const double *values, size_t count)
{
    double *sorted = sorted_copy(values, count);
    const double median = count ? (sorted[(count - 1) / 2] + sorted[count / 2]) / 2 : NAN;
    free(sorted);
    return median;
}

/* The error comes from the winsorized values: the trimmed ones moved to the nearest kept one. */
static km_estimate trim(const double *sorted, size_t count)
{
    const size_t cut = count / 5, last = count - 1 - cut;
    const double kept = (double)(count - 2 * cut);
    double sum = 0, squares = 0;
    for (size_t i = cut; i < count - cut; i++)
        sum += sorted[i];
    if (count < 2)
        return (km_estimate){sum / kept, 0, 0};
    const double mean = (sum + (double)cut * (sorted[cut] + sorted[last])) / (double)count;
    for (size_t i = 0; i < count; i++)
        squares += pow(sorted[KM_MIN(KM_MAX(i, cut), last)] - mean, 2);
    return (km_estimate){sum / kept, squares / (kept * (kept - 1)), kept - 1};
}

km_estimate km_trimmed_mean(const double *values, size_t count)
{
    double *sorted = sorted_copy(values, count);
    const km_estimate estimate = trim(sorted, count);
    free(sorted);
    return estimate;
}

km_estimate km_trimmed_log_mean(const double *values, size_t count)
{
    double *sorted = sorted_copy(values, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = log(fmax(sorted[i], 1e-12));
    const km_estimate estimate = trim(sorted, count);
    free(sorted);
    return estimate;
}

double km_half_width(km_estimate estimate)
{
    return estimate.freedom > 0 ? km_t_critical(0.025, estimate.freedom) * sqrt(estimate.variance)
                                : NAN;
}
