/* Judges many old-against-new contrasts at once. */
#include "stats/contrast.h"

#include "base/memory.h"
#include "stats/distribution.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_FREEDOM = 200, FOLLOWED_ROUNDS = 20, LEAST_FOLLOWED_CASES = 5 };

/* The weight of a pool's noise against a case's own, in degrees of freedom. */
static const double pool_freedom = 6;
/* Standard deviations, in logarithms, of what rounds cannot see: see drift_of(). */
static const double least_bias = 0.005, bias_per_noise = 0.12, least_drift = 0.015,
                    drift_per_noise = 0.6, most_guessed_drift = 0.05;
/* Split between the cases and the groups. */
static const double false_discovery_rate = 0.05;

typedef KM_LIST(double) numbers;

struct pool {
    numbers variances;
    double variance, freedom; /* of one round */
    /* For each round, how far its cases lie from their own centres. */
    struct level {
        double count, sum, squares;
    } levels[FOLLOWED_ROUNDS];
    double swing; /* the deviation of that from round to round */
};

struct judging {
    km_arena arena;
    km_contrasts all;
    struct pool *pools;
    double criticals[MOST_FREEDOM + 1];
};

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

static double cube(double x)
{
    return x * x * x;
}

/* What is kept of a case's rounds until their pool is known. */
struct summary {
    km_estimate own;
    size_t count, pool;
};

/* The median of a variance's estimates lies below it by this factor (Wilson and Hilferty). */
static struct summary add_to_pool(struct judging *judging, km_rounds rounds)
{
    const km_estimate own = km_trimmed_log_mean(rounds.times, rounds.count);
    struct pool *pool = &judging->pools[rounds.pool];
    if (own.freedom > 0)
        KM_APPEND(&judging->arena, pool->variances,
                  own.variance * (double)rounds.count / cube(1 - 2 / (9 * own.freedom)));
    pool->freedom += own.freedom;
    for (size_t i = 0; i < KM_MIN(rounds.count, FOLLOWED_ROUNDS); i++) {
        const double distance = log(fmax(rounds.times[i], 1e-12)) - own.centre;
        pool->levels[i] = (struct level){pool->levels[i].count + 1, pool->levels[i].sum + distance,
                                         pool->levels[i].squares + distance * distance};
    }
    return (struct summary){own, rounds.count, rounds.pool};
}

/* How much the whole machine moved during a run, beyond what its cases' own noise explains. */
static void settle_pool(struct pool *pool)
{
    double rounds = 0, excess = 0;
    for (const struct level *level = pool->levels;
         level < pool->levels + FOLLOWED_ROUNDS && level->count >= LEAST_FOLLOWED_CASES; level++) {
        excess += (level->sum * level->sum - level->squares) / (level->count * (level->count - 1));
        rounds++;
    }
    pool->swing = rounds > 1 ? sqrt(fmax(excess / (rounds - 1), 0)) : 0;
    pool->variance =
        pool->variances.count ? km_median(pool->variances.items, pool->variances.count) : 0;
}

/* Rounds that were taken in turn met the same disturbances, which their ratios cancel. */
static bool is_matched(const km_contrast *contrast)
{
    return !contrast->drifts && contrast->old.count == contrast->new.count;
}

static size_t ratio_pool(const struct judging *judging, const km_contrast *contrast)
{
    return judging->all.pool_count + contrast->new.pool;
}

static km_rounds ratios_of(struct judging *judging, const km_contrast *contrast)
{
    double *ratios = KM_NEW(&judging->arena, double, contrast->new.count);
    for (size_t i = 0; i < contrast->new.count; i++)
        ratios[i] = fmax(contrast->new.times[i], 1e-12) / fmax(contrast->old.times[i], 1e-12);
    return (km_rounds){ratios, contrast->new.count, ratio_pool(judging, contrast)};
}

/* A case's few rounds say little of its noise, so its variance is drawn towards its pool's. */
static km_estimate moderated(const struct judging *judging, struct summary rounds)
{
    const km_estimate own = rounds.own;
    const struct pool *pool = &judging->pools[rounds.pool];
    const double borrowed = fmin(pool_freedom, pool->freedom - own.freedom),
                 freedom = own.freedom + borrowed;
    if (freedom <= 0)
        return (km_estimate){own.centre, INFINITY, 1};
    return (km_estimate){
        own.centre,
        (own.freedom * own.variance + borrowed * pool->variance / (double)rounds.count) / freedom,
        freedom};
}

/* Adds `weight` times an independent estimate, with Welch and Satterthwaite's freedom. */
static km_estimate plus(km_estimate sum, double weight, km_estimate term)
{
    const double added = weight * weight * term.variance, variance = sum.variance + added;
    const double spread = (sum.variance > 0 ? sum.variance * sum.variance / sum.freedom : 0) +
                          added * added / term.freedom;
    return (km_estimate){sum.centre + weight * term.centre, variance,
                         spread > 0 && isfinite(variance) ? variance * variance / spread
                                                          : MOST_FREEDOM};
}

static km_estimate with_deviation(km_estimate estimate, double deviation)
{
    return plus(estimate, 1, (km_estimate){0, deviation * deviation, INFINITY});
}

/* What moves all cases together. Between two runs that is at least what the machine swung within
 * either, and a machine whose rounds are noisy also drifts more. */
static double drift_of(const struct judging *judging, const km_contrast *contrast)
{
    const struct pool *old = &judging->pools[contrast->old.pool],
                      *new = &judging->pools[contrast->new.pool];
    const double noise =
        sqrt(is_matched(contrast) ? judging->pools[ratio_pool(judging, contrast)].variance
                                  : fmax(old->variance, new->variance));
    if (!contrast->drifts)
        return fmax(least_bias, bias_per_noise * noise);
    return fmax(fmax(least_drift, fmin(drift_per_noise * noise, most_guessed_drift)),
                fmax(old->swing, new->swing));
}

/* What moves each case by itself between two runs: how much more the cases of a group differ from
 * their median than their rounds explain. It is capped, since a real change scatters them too. */
static double scatter_of(struct judging *judging)
{
    numbers *groups = KM_NEW(&judging->arena, numbers, judging->all.group_count), distances = {0},
            variances = {0};
    KM_EACH(contrast, judging->all)
        if (contrast->drifts && isfinite(contrast->change.estimate.variance)) {
            KM_APPEND(&judging->arena, groups[contrast->group], contrast->change.estimate.centre);
            KM_APPEND(&judging->arena, variances, contrast->change.estimate.variance);
        }
    for (const numbers *group = groups; group < groups + judging->all.group_count; group++) {
        const double median = km_median(group->items, group->count);
        for (size_t i = 0; group->count >= 3 && i < group->count; i++)
            KM_APPEND(&judging->arena, distances, fabs(group->items[i] - median));
    }
    const double deviation = 1.4826 * km_median(distances.items, distances.count);
    return fmin(sqrt(fmax(deviation * deviation - km_median(variances.items, variances.count), 0)),
                most_guessed_drift);
}

static void set_interval(struct judging *judging, km_change *change)
{
    const int freedom = (int)fmax(fmin(change->estimate.freedom + 1e-9, MOST_FREEDOM), 1);
    if (judging->criticals[freedom] == 0)
        judging->criticals[freedom] = km_t_critical(0.025, freedom);
    const double half_width =
        isfinite(change->estimate.variance)
            ? judging->criticals[freedom] * sqrt(change->estimate.variance) + change->slack
            : NAN;
    change->low = change->estimate.centre - half_width;
    change->high = change->estimate.centre + half_width;
}

/* The chance of so large a change in that direction, were the true one at the threshold. */
static double p_value(const km_change *change, double direction, double limit)
{
    if (!((direction > 0 ? change->low : -change->high) > limit))
        return 1;
    return km_t_tail((direction * change->estimate.centre - change->slack - limit) /
                         sqrt(change->estimate.variance),
                     change->estimate.freedom);
}

static void decide(struct judging *judging, km_change **changes, size_t count, double limit)
{
    double *p_values = KM_NEW(&judging->arena, double, count);
    for (size_t i = 0; i < count; i++) {
        set_interval(judging, changes[i]);
        changes[i]->verdict =
            changes[i]->low >= -limit && changes[i]->high <= limit ? KM_SAME : KM_INCONCLUSIVE;
    }
    for (km_verdict verdict = KM_SLOWER; verdict <= KM_FASTER; verdict++) {
        for (size_t i = 0; i < count; i++)
            p_values[i] = p_value(changes[i], verdict == KM_SLOWER ? 1 : -1, limit);
        const double largest = km_discovery_limit(p_values, count, false_discovery_rate / 2);
        for (size_t i = 0; i < count; i++)
            changes[i]->verdict = p_values[i] <= largest ? verdict : changes[i]->verdict;
    }
}

/* The noise of a group's cases averages out. Their drift does not. */
static void add_unseen_and_average(struct judging *judging)
{
    const km_contrasts all = judging->all;
    const double scatter = scatter_of(judging);
    double *sizes = KM_NEW(&judging->arena, double, all.group_count),
           *drifts = KM_NEW(&judging->arena, double, all.group_count);
    KM_EACH(contrast, all)
        sizes[contrast->group]++;
    KM_EACH(contrast, all) {
        km_change *group = &all.groups[contrast->group];
        const double weight = 1 / sizes[contrast->group], drift = drift_of(judging, contrast);
        const km_estimate own =
            with_deviation(contrast->change.estimate, contrast->drifts ? scatter : 0);
        group->estimate = plus(group->estimate, weight, own);
        group->slack += weight * contrast->slack;
        drifts[contrast->group] += weight * drift;
        contrast->change =
            (km_change){.estimate = with_deviation(own, drift), .slack = contrast->slack};
    }
    for (size_t i = 0; i < all.group_count; i++)
        all.groups[i].estimate =
            with_deviation(all.groups[i].estimate, sizes[i] > 0 ? drifts[i] : INFINITY);
}

static void estimate_changes(struct judging *judging)
{
    struct summary(*summaries)[2] = km_alloc(judging->all.count, sizeof *summaries),
           (*next)[2] = summaries;
    KM_EACH(contrast, judging->all) {
        (*next)[0] = add_to_pool(judging, is_matched(contrast) ? ratios_of(judging, contrast)
                                                               : contrast->new);
        if (!is_matched(contrast))
            (*next)[1] = add_to_pool(judging, contrast->old);
        next++;
    }
    for (size_t i = 0; i < 2 * judging->all.pool_count; i++)
        settle_pool(&judging->pools[i]);
    next = summaries;
    KM_EACH(contrast, judging->all) {
        const km_estimate new = moderated(judging, (*next)[0]);
        contrast->change.estimate =
            is_matched(contrast) ? new : plus(new, -1, moderated(judging, (*next)[1]));
        next++;
    }
    free(summaries);
}

void km_judge_contrasts(km_contrasts contrasts, double threshold)
{
    struct judging judging = {.all = contrasts};
    judging.pools = KM_NEW(&judging.arena, struct pool, 2 * contrasts.pool_count);
    km_change **changes =
                  KM_NEW(&judging.arena, km_change *, contrasts.count + contrasts.group_count),
              **next = changes;
    KM_EACH(contrast, contrasts)
        *next++ = &contrast->change;
    for (size_t i = 0; i < contrasts.group_count; i++) {
        contrasts.groups[i] = (km_change){0};
        *next++ = &contrasts.groups[i];
    }
    estimate_changes(&judging);
    add_unseen_and_average(&judging);
    decide(&judging, changes, contrasts.count, log1p(threshold));
    decide(&judging, changes + contrasts.count, contrasts.group_count, log1p(threshold));
    km_arena_free(&judging.arena);
}
