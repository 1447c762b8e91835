/* Intervals and verdicts. */
#include "stats/change.h"

#include "base/memory.h"
#include "stats/distribution.h"

#include <math.h>
#include <stdlib.h>

/* Cases and kernels are judged apart, and each get half of the 1%. */
static const double false_discovery_rate = 0.005;
/* An early look ends the measuring only at this level (Haybittle and Peto). */
static const double early_level = 0.001;

const char *km_verdict_name(km_verdict verdict)
{
    static const char *const names[] = {"inconclusive", "same", "slower", "faster"};
    return names[verdict];
}

double km_discovery_limit(const double *p_values, size_t count, double rate)
{
    /* The limit only falls, and stops where as many lie below it as it allows for. */
    for (size_t allowed = count; allowed;) {
        size_t below = 0;
        double largest = -1;
        for (size_t i = 0; i < count; i++)
            if (p_values[i] <= rate * (double)allowed / (double)count) {
                below++;
                largest = fmax(largest, p_values[i]);
            }
        if (below >= allowed)
            return largest;
        allowed = below;
    }
    return -1;
}

/* Finding a critical value is slow, and a comparison may have 200,000 cases. */
static void set_interval(km_change *change)
{
    static double criticals[KM_MOST_FREEDOM + 1];
    const int freedom = (int)fmax(fmin(change->estimate.freedom + 1e-9, KM_MOST_FREEDOM), 1);
    if (criticals[freedom] == 0)
        criticals[freedom] = km_t_critical(0.025, freedom);
    const double half_width = isfinite(change->estimate.variance)
                                  ? criticals[freedom] * sqrt(change->estimate.variance)
                                  : NAN;
    change->low = change->estimate.centre - half_width - change->slack.larger;
    change->high = change->estimate.centre + half_width + change->slack.smaller;
}

/* What a change must surely exceed. One case can be far off by a luck that all its rounds share,
 * but that averages out over inputs. */
static double sure_limit(const km_change *change, double limit)
{
    return change->is_mean ? limit / 2 : limit;
}

/* The chance of so large a change in that direction, were the true one at its sure limit. It is 1
 * unless the change also passes the whole limit by its standard error. */
static double p_value(const km_change *change, km_verdict verdict, double limit)
{
    const double size = verdict == KM_SLOWER ? change->estimate.centre - change->slack.larger
                                             : -change->estimate.centre - change->slack.smaller,
                 error = sqrt(change->estimate.variance);
    return size - error > limit
               ? km_t_tail((size - sure_limit(change, limit)) / error, change->estimate.freedom)
               : 1;
}

void km_decide_changes(km_change **changes, size_t count, double threshold)
{
    const double limit = log1p(threshold);
    double *p_values = km_alloc(count, sizeof *p_values);
    for (size_t i = 0; i < count; i++) {
        set_interval(changes[i]);
        changes[i]->verdict =
            changes[i]->low >= -limit && changes[i]->high <= limit ? KM_SAME : KM_INCONCLUSIVE;
    }
    for (km_verdict verdict = KM_SLOWER; verdict <= KM_FASTER; verdict++) {
        for (size_t i = 0; i < count; i++)
            p_values[i] = p_value(changes[i], verdict, limit);
        const double largest = km_discovery_limit(p_values, count, false_discovery_rate);
        for (size_t i = 0; i < count; i++)
            changes[i]->verdict = p_values[i] <= largest ? verdict : changes[i]->verdict;
    }
    free(p_values);
}

bool km_is_decided(const km_change *change, double threshold)
{
    const km_estimate estimate = change->estimate;
    const double distance = fabs(fabs(estimate.centre) - log1p(threshold));
    return km_t_tail(distance / sqrt(estimate.variance), estimate.freedom) < early_level;
}

double km_detectable_loss(const km_change *change, size_t count, double threshold)
{
    const km_estimate estimate = change->estimate;
    if (!isfinite(estimate.variance))
        return INFINITY;
    const double limit = log1p(threshold), error = sqrt(estimate.variance),
                 sure = km_t_critical(false_discovery_rate / (double)count, estimate.freedom);
    return change->slack.larger + fmax(limit + error, sure_limit(change, limit) + sure * error) +
           km_t_critical(0.1, estimate.freedom) * error;
}
