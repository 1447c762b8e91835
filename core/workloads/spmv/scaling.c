/* What alpha and beta make of the reference.
 *
 * An update is a sum of k products and beta y, with two more roundings than Ax, so at most twice
 * its bound. Later updates multiply its error by beta, as they do the magnitudes that it is a share
 * of. So n updates err by at most n times that share of the last one's magnitudes. */
#include "workloads/spmv/scaling.h"

#include <float.h>

enum { MOST_UPDATES = 64, LARGEST_EXPONENT = 20 };

km_scaling km_scaling_after(const km_spmv *matrix, const km_precision *sums, uint32_t updates)
{
    if (matrix->beta == 0) /* each update then starts afresh */
        updates = 1;
    if (updates > MOST_UPDATES)
        updates = MOST_UPDATES;
    km_scaling scaling = {.start = 1, .sums = sums, .updates = updates};
    for (uint32_t update = 0; update < updates; update++) {
        scaling.product = matrix->alpha + matrix->beta * scaling.product;
        scaling.product_size = fabs(matrix->alpha) + fabs(matrix->beta) * scaling.product_size;
        scaling.start *= matrix->beta;
    }
    return scaling;
}

km_expected km_scale_expected(const km_scaling *scaling, km_expected product, double start,
                              int64_t terms)
{
    const double kept = scaling->start * start, roundings = (double)(terms + 4),
                 magnitude = scaling->product_size * fabs(product.value) + fabs(kept);
    const double each = 2 * scaling->product_size * product.bound +
                        2 * roundings * scaling->sums->roundoff * fabs(kept) +
                        2 * roundings * scaling->sums->smallest * (1 + scaling->product_size) +
                        2 * DBL_EPSILON * magnitude;
    return (km_expected){scaling->product * product.value + kept, scaling->updates * each};
}

double km_start_size(const km_spmv *matrix)
{
    if (matrix->alpha == 0)
        return 1;
    const double exponent = rint(log2(fabs(matrix->alpha / matrix->beta)));
    return exp2(fmax(fmin(exponent, LARGEST_EXPONENT), -LARGEST_EXPONENT));
}

/* The checks judge at most two updates. */
double km_scaling_headroom(double alpha, double beta)
{
    return fmax(fabs(alpha), 1) * (beta == 0 ? 1 : 2 * (1 + fabs(beta)));
}
