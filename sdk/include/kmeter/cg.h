/* The `cg` workload, as its kernels see it: a fixed number of steps of conjugate gradients on
 * Ax = b, from x = 0 and with no preconditioner. A is symmetric and positive definite.
 *
 * The input vector is b. The output is x, and from the number `residual_offset` on, the residual
 * that the steps have updated along with x. What lies between the two is not judged. A residual
 * can vanish before the last step, so divide with km_cg_ratio() or its like.
 *
 * Any form of the method will do that is the same in exact arithmetic, and about as stable.
 */
#ifndef KMETER_CG_H
#define KMETER_CG_H

#include "spmv.h"

#define KM_CG_VERSION 1

/* km_problem.data */
typedef struct km_cg {
    uint32_t size;
    uint32_t steps;
    int64_t residual_offset; /* the rows, rounded up to a multiple of 64 */
    double negligible;       /* a dot product below this may have lost its digits to underflow */
    const km_spmv *matrix;   /* both triangles; it has at least one row */
} km_cg;

/* The quotient of two dot products, or 0 once they are negligible. */
static inline double km_cg_ratio(const km_cg *problem, double above, double below)
{
    return above > problem->negligible && below > problem->negligible ? above / below : 0;
}

#endif
