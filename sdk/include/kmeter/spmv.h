/* The `spmv` workload, as its kernels see it: y = Ax, or y = alpha op(A) x + beta y.
 *
 * The input vector is x (`cols` numbers), in the problem's precision. The output is y (`rows`
 * numbers), in that of its sums. A kernel overwrites all of y: an empty row gives 0.
 *
 * A kernel meets the last three members of km_spmv only if it lists "transpose", or "alpha" and
 * "beta", in its `parameters`.
 */
#ifndef KMETER_SPMV_H
#define KMETER_SPMV_H

#include <stdint.h>

#define KM_SPMV_VERSION 1

/* km_problem.data: the matrix in CSR form. Any of its sizes may be 0. */
typedef struct km_spmv {
    uint32_t size;
    uint32_t value_bytes; /* 4 in f32, 8 in f64, and so on */
    int64_t rows, cols;   /* below 2^31 */
    int64_t nnz;
    const int64_t *row_offsets; /* rows + 1 */
    const int32_t *columns;     /* from 0, strictly increasing within a row */
    const void *values;         /* finite; zeros may be stored */

    /* Since ABI 1.2. */
    /* Real, and exact in the precision of the sums. If beta is 0, y must not be read. */
    double alpha, beta;
    /* 1 if op(A) is A's transpose, with no conjugation. x then has `rows` numbers, and y `cols`. */
    uint32_t transposed;
    uint32_t reserved;
} km_spmv;

#endif
