/* The `spmv` workload, as its kernels see it: y = Ax.
 *
 * The input vector is x (`cols` numbers) and the output is y (`rows` numbers), both in the
 * problem's precision. A kernel overwrites all of y: an empty row gives 0.
 */
#ifndef KMETER_SPMV_H
#define KMETER_SPMV_H

#include <stdint.h>

#define KM_SPMV_VERSION 1

/* km_problem.data: the matrix in CSR form. Any of its sizes may be 0. */
typedef struct km_spmv {
    uint32_t size;
    uint32_t value_bytes; /* 4 in f32, 8 in f64 */
    int64_t rows, cols;   /* below 2^31 */
    int64_t nnz;
    const int64_t *row_offsets; /* rows + 1 */
    const int32_t *columns;     /* from 0, strictly increasing within a row */
    const void *values;         /* finite; zeros may be stored */
} km_spmv;

#endif
