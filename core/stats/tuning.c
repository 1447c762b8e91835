/* How much a kernel's time depends on the luck of its tuning. */
#include "stats/tuning.h"

#include "base/memory.h"
#include "stats/estimate.h"

#include <math.h>
#include <stdlib.h>

/* The choices of release 1.0.0's `auto` for one matrix lay up to 28% apart on an H100. Two sides
 * with this deviation each cover that. */
static const double allowance = 0.08;

/* The logarithm of the median time of the rounds that made that choice. */
static double log_time_of(double choice, const double *times, const double *choices, size_t rounds)
{
    double *own = km_alloc(rounds, sizeof *own);
    size_t count = 0;
    for (size_t round = 0; round < rounds; round++)
        if (choices[round] == choice)
            own[count++] = times[round];
    const double median = km_median(own, count);
    free(own);
    return km_log_time(median);
}

double km_tuning_spread(const double *times, const double *choices, size_t rounds, size_t tunings)
{
    double sum = 0, squares = 0;
    tunings = KM_MIN(tunings, rounds);
    for (size_t round = 0; round < tunings; round++) {
        const double distance =
            log_time_of(choices[round], times, choices, rounds) - km_log_time(times[0]);
        sum += distance;
        squares += distance * distance;
    }
    const double count = (double)tunings;
    const double seen = tunings > 1 ? sqrt(fmax(squares - sum * sum / count, 0) / (count - 1)) : 0;
    return tunings >= KM_TUNINGS_FOR_SPREAD ? seen : fmax(seen, allowance);
}
