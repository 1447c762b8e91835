/* Finishes rows of y = alpha Ax + beta y. */
#pragma once

#include "typed.h"

struct scaling {
    bool is_used;
    real alpha, beta;
};

INLINE struct scaling scaling_of(const km_cpu_task *task)
{
    const km_spmv *matrix = km_matrix_of(task);
    return (struct scaling){km_is_scaled(matrix), (real)km_alpha_of(matrix),
                            (real)km_beta_of(matrix)};
}

/* What belongs in `y`. */
INLINE real scaled(struct scaling scaling, real sum, const real *y)
{
    if (!scaling.is_used)
        return sum;
    return scaling.beta != 0 ? scaling.alpha * sum + scaling.beta * *y : scaling.alpha * sum;
}

INLINE void put_rows(struct scaling scaling, const real *restrict sums, int64_t count,
                     real *restrict y)
{
    for (int64_t row = 0; row < count; row++)
        y[row] = scaled(scaling, sums[row], y + row);
}
