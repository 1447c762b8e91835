/* The estimates, against values from scipy 1.17. */
#include "sandbox.h"

#include "stats/change.h"
#include "stats/distribution.h"

#include <math.h>

SUITE(stats);

static const double before[] = {10.2, 9.7, 31, 10.9, 10.1, 9.9, 10.4, 2.5, 10.6, 10.0, 11.3},
                    after[] = {13.1, 12.4, 13.9, 12.9, 40, 13.3, 12.7};

Test(stats, t_agrees_with_scipy)
{
    static const double tails[][3] = {{0.3, 1, 0.407226420922},   {2, 2, 0.0917517095361},
                                      {-1.5, 4, 0.896},           {3.7, 7.5, 0.00338584379902},
                                      {12, 30, 2.7900927076e-13}, {2.5, 1000, 0.00628928390055}};
    static const double criticals[][3] = {{0.025, 1, 12.7062047362},
                                          {0.025, 2, 4.30265272975},
                                          {0.025, 11, 2.20098516009},
                                          {1e-06, 5, 24.7710297205},
                                          {0.4, 200, 0.25368437919}};
    for (size_t i = 0; i < KM_COUNT(tails); i++)
        cr_expect_float_eq(km_t_tail(tails[i][0], tails[i][1]) / tails[i][2], 1, 1e-9, "tail %zu",
                           i);
    for (size_t i = 0; i < KM_COUNT(criticals); i++)
        cr_expect_float_eq(km_t_critical(criticals[i][0], criticals[i][1]) / criticals[i][2], 1,
                           1e-8, "critical value %zu", i);
}

Test(stats, the_trimmed_mean_and_its_error_agree_with_scipy)
{
    const km_estimate old = km_trimmed_log_mean(before, KM_COUNT(before)),
                      new = km_trimmed_log_mean(after, KM_COUNT(after));
    /* ttest_ind(log(after), log(before), trim=0.2, equal_var=False) */
    cr_expect_float_eq((new.centre - old.centre) / sqrt(old.variance + new.variance), 8.50121739718,
                       1e-9);
    cr_expect_float_eq(pow(old.variance + new.variance, 2) / (pow(old.variance, 2) / old.freedom +
                                                              pow(new.variance, 2) / new.freedom),
                       9.31595666528, 1e-9);
}

Test(stats, discoveries_agree_with_scipy)
{
    static const double p_values[] = {0.001, 0.008, 0.039, 0.041, 0.042,
                                      0.06,  0.074, 0.205, 0.5,   0.0149};
    cr_expect_eq(km_discovery_limit(p_values, KM_COUNT(p_values), 0.05), 0.0149);
    cr_expect_eq(km_discovery_limit(p_values, KM_COUNT(p_values), 0.08), 0.042);
    cr_expect_eq(km_discovery_limit(p_values, KM_COUNT(p_values), 0.001), -1);
}
