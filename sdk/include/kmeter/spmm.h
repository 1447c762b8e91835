/* The `spmm` workload, as its kernels see it: Y = AX, for k dense columns at once.
 *
 * The input vector is X (`cols` by k), in the problem's precision. The output is Y (`rows` by k),
 * in that of its sums. Neither has padding. A kernel overwrites all of Y: an empty row gives zeros.
 */
#ifndef KMETER_SPMM_H
#define KMETER_SPMM_H

#include "spmv.h"

#define KM_SPMM_VERSION 1

enum { KM_ROW_MAJOR = 0, KM_COLUMN_MAJOR = 1 };

/* km_problem.data */
typedef struct km_spmm {
    uint32_t size;
    uint32_t layout; /* of both X and Y */
    int64_t k;       /* from 1 to 4096 */
    const km_spmv *matrix;
} km_spmm;

/* How many numbers apart the rows of X or Y lie, and the columns. */
typedef struct km_strides {
    int64_t row, column;
} km_strides;

/* `rows` are the matrix's `cols` for X, and its `rows` for Y. */
static inline km_strides km_strides_of(const km_spmm *problem, int64_t rows)
{
    const km_strides by_rows = {problem->k, 1}, by_columns = {1, rows};
    return problem->layout == KM_ROW_MAJOR ? by_rows : by_columns;
}

#endif
