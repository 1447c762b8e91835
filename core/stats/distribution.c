/* Student's t distribution, from the incomplete beta function. */
#include "stats/distribution.h"

#include <math.h>

enum { MOST_STEPS = 300 };

/* Beyond this, t and the normal distribution agree to six digits. */
static const double most_freedom = 1e7;

/* I_x(a, b), by the continued fraction 8.17.22 of the DLMF. Converges for x < (a+1)/(a+b+2). */
static double beta_fraction(double x, double a, double b)
{
    double fraction = 1, numerators = 1, denominators = 0;
    for (int step = 1; step <= 10 * MOST_STEPS; step++) {
        const double m = floor(step / 2.0);
        const double term =
            x * (step % 2 ? -(a + m) * (a + b + m) : m * (b - m)) / ((a + step - 1) * (a + step));
        denominators = 1 / (1 + term * denominators + 1e-300);
        numerators = 1 + term / numerators + 1e-300;
        fraction *= numerators * denominators;
        if (fabs(numerators * denominators - 1) < 1e-15)
            break;
    }
    return exp(a * log(x) + b * log1p(-x) + lgamma(a + b) - lgamma(a) - lgamma(b)) / (a * fraction);
}

double km_t_tail(double t, double freedom)
{
    const double f = fmin(freedom, most_freedom), a = f / 2, x = f / (f + t * t);
    const double both = x < (a + 1) / (a + 2.5) ? beta_fraction(x, a, 0.5)
                                                : 1 - beta_fraction(t * t / (f + t * t), 0.5, a);
    return t > 0 ? both / 2 : 1 - both / 2;
}

static double density(double t, double f)
{
    return exp(lgamma((f + 1) / 2) - lgamma(f / 2) - (f + 1) / 2 * log1p(t * t / f)) /
           sqrt(f * M_PI);
}

/* The tail is convex for t > 0, so Newton's steps from 0 rise to the root. */
double km_t_critical(double tail, double freedom)
{
    const double f = fmin(freedom, most_freedom);
    double t = 0;
    for (int i = 0; i < MOST_STEPS; i++) {
        const double step = (km_t_tail(t, f) - tail) / density(t, f);
        t += step;
        if (step < 1e-9 * t)
            break;
    }
    return t;
}
