/* The verdicts on simulated campaigns: 5 kernels on 10 inputs, 5 rounds, with outliers and drift.
 */
#include "sandbox.h"

#include "stats/contrast.h"
#include <kmeter/random.h>

#include <math.h>

SUITE(simulation);

enum { KERNELS = 5, CASES = 50, ROUNDS = 5, CAMPAIGNS = 400 };

struct scenario {
    double noise;    /* of a round */
    double outliers; /* the share of rounds that are 20 to 70% slow */
    double drift;    /* between the runs, of all cases together and of each alone */
    double loss;     /* of the first kernel */
    bool loss_everywhere;
};

/* Shares of the campaigns. */
struct rates {
    double alarms, found, others_blamed, covered, same;
};

static double normal(km_random *random)
{
    const double radius = sqrt(-2 * log1p(-km_random_unit(random)));
    return radius * cos(2 * M_PI * km_random_unit(random));
}

static km_rounds draw_rounds(km_random *random, struct scenario scenario, double centre,
                             size_t pool)
{
    double *times = KM_NEW(&arena, double, ROUNDS);
    for (int i = 0; i < ROUNDS; i++) {
        times[i] = centre * exp(scenario.noise * normal(random));
        times[i] *=
            km_random_unit(random) < scenario.outliers ? 1.2 + km_random_unit(random) / 2 : 1;
    }
    return (km_rounds){times, ROUNDS, pool};
}

static void add_campaign(km_random *random, struct scenario scenario, struct rates *rates)
{
    km_contrast cases[CASES];
    km_change kernels[KERNELS];
    const double common = scenario.drift * normal(random);
    for (size_t i = 0; i < CASES; i++) {
        const double ratio =
            (i % KERNELS == 0 || scenario.loss_everywhere ? 1 + scenario.loss : 1) *
            exp(common + scenario.drift * normal(random));
        cases[i] = (km_contrast){.old = draw_rounds(random, scenario, 1, 0),
                                 .group = i % KERNELS,
                                 .footing = scenario.drift > 0 ? KM_SEPARATE_RUNS : KM_SAME_RUN};
        cases[i].new = draw_rounds(random, scenario, ratio, 1);
    }
    km_judge_contrasts((km_contrasts){cases, CASES, 2, KERNELS, kernels}, 0.05);
    bool alarm = false, blamed = false;
    for (size_t i = 0; i < CASES; i++) {
        alarm |= cases[i].change.verdict == KM_SLOWER || kernels[i % KERNELS].verdict == KM_SLOWER;
        blamed |= i % KERNELS && kernels[i % KERNELS].verdict == KM_SLOWER;
    }
    rates->alarms += (double)alarm / CAMPAIGNS;
    rates->others_blamed += (double)blamed / CAMPAIGNS;
    rates->found += (double)(kernels[0].verdict == KM_SLOWER) / CAMPAIGNS;
    rates->same += (double)(kernels[0].verdict == KM_SAME) / CAMPAIGNS;
    rates->covered += (double)(kernels[0].low <= log1p(scenario.loss) &&
                               log1p(scenario.loss) <= kernels[0].high) /
                      CAMPAIGNS;
}

static struct rates simulate(struct scenario scenario)
{
    km_random random = {42};
    struct rates rates = {0};
    for (int i = 0; i < CAMPAIGNS; i++)
        add_campaign(&random, scenario, &rates);
    cr_log_info("alarms %.3f, found %.3f, others blamed %.3f, covered %.3f, same %.3f",
                rates.alarms, rates.found, rates.others_blamed, rates.covered, rates.same);
    return rates;
}

Test(simulation, noise_and_outliers_raise_few_alarms)
{
    cr_expect_leq(simulate((struct scenario){.noise = 0.067, .outliers = 0.04}).alarms, 0.02);
}

Test(simulation, drift_raises_few_alarms)
{
    cr_expect_leq(
        simulate((struct scenario){.noise = 0.067, .outliers = 0.04, .drift = 0.03}).alarms, 0.02);
}

Test(simulation, a_loss_of_30_percent_in_one_kernel_is_found_and_measured)
{
    const struct rates rates =
        simulate((struct scenario){.noise = 0.067, .outliers = 0.04, .loss = 0.3});
    cr_expect(rates.found >= 0.99 && rates.others_blamed <= 0.01 && rates.covered >= 0.95);
}

Test(simulation, a_loss_everywhere_is_not_taken_for_drift)
{
    cr_expect_geq(simulate((struct scenario){.noise = 0.067,
                                             .outliers = 0.04,
                                             .drift = 0.03,
                                             .loss = 0.3,
                                             .loss_everywhere = true})
                      .found,
                  0.99);
}

Test(simulation, a_quiet_machine_shows_10_percent_and_shows_no_change)
{
    cr_expect_geq(simulate((struct scenario){.noise = 0.005, .drift = 0.003, .loss = 0.1}).found,
                  0.99);
    cr_expect_geq(simulate((struct scenario){.noise = 0.005, .drift = 0.003}).same, 0.99);
}

Test(simulation, a_disturbance_that_meets_both_sides_in_turn_cancels)
{
    km_contrast contrast = {.old = {(const double[]){1, 1.7, 1, 1.8, 1.6}, ROUNDS, 0},
                            .new = {(const double[]){1.3, 2.2, 1.31, 2.35, 2.07}, ROUNDS, 0}};
    km_change group;
    km_judge_contrasts((km_contrasts){&contrast, 1, 1, 1, &group}, 0.05);
    cr_expect_eq(contrast.change.verdict, KM_SLOWER);
    contrast.footing = KM_SEPARATE_RUNS;
    km_judge_contrasts((km_contrasts){&contrast, 1, 1, 1, &group}, 0.05);
    cr_expect_eq(contrast.change.verdict, KM_INCONCLUSIVE);
}

Test(simulation, single_rounds_prove_nothing)
{
    km_contrast contrast = {.old = {(const double[]){1}, 1, 0}, .new = {(const double[]){9}, 1, 0}};
    km_change group;
    km_judge_contrasts((km_contrasts){&contrast, 1, 1, 1, &group}, 0.05);
    cr_expect(contrast.change.verdict == KM_INCONCLUSIVE && group.verdict == KM_INCONCLUSIVE);
}
