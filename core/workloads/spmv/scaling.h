/* What alpha and beta make of the reference: y = alpha Ax + beta y, done in place several times. */
#pragma once

#include <kmeter/checking.h>
#include <kmeter/spmv.h>

#include <stdbool.h>

/* After some updates, y is `product` Ax + `start` y0. */
typedef struct km_scaling {
    double product, start;
    double product_size; /* `product`, had none of its terms cancelled */
    double updates;
    const km_precision *sums;
} km_scaling;

km_scaling km_scaling_after(const km_spmv *matrix, const km_precision *sums, uint32_t updates);
/* One number of y, from that of Ax and that of y0. Its sum has at most so many terms. */
km_expected km_scale_expected(const km_scaling *scaling, km_expected product, double start,
                              int64_t terms);
/* The size of y0's numbers, a power of two at which neither part of the sum hides the other. */
double km_start_size(const km_spmv *matrix);
/* How many times larger than Ax a y can get while it is judged. */
double km_scaling_headroom(double alpha, double beta);
