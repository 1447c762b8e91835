/* An extension of km_workload: sparse matrices as its inputs. Since ABI 1.2.
 *
 * A workload that sets `source` to KM_SPARSE gets every file format, generator and collection that
 * kmeter has, the config key `values`, the matrix's columns in results.csv, and the conformance
 * inputs of `spmv`. What it declares itself is added to these. kmeter reads and identifies the
 * matrix, and prepare() stores what the workload needs of it. */
#ifndef KMETER_SPARSE_H
#define KMETER_SPARSE_H

#include "workload.h"

#define KM_SPARSE "kmeter.sparse/1"

/* In CSR form. Any of its sizes may be 0. It lasts until prepare() returns. */
typedef struct km_sparse_matrix {
    uint32_t size;
    uint32_t reserved;
    int64_t rows, cols; /* below 2^31 */
    int64_t nnz;
    const int64_t *row_offsets; /* rows + 1 */
    const int32_t *columns;     /* from 0, strictly increasing within a row */
    const double *values;       /* zeros may be stored */
    int64_t row_max;            /* entries of the longest row */
    int64_t empty_rows;
    /* One for each of `values`, which are then the real parts. NULL for a real matrix. A real
     * precision takes `values` alone. */
    const double *imaginary;
} km_sparse_matrix;

/* NULL if the input comes from a generator of the workload's own, or kmeter is older than 1.2. */
static inline const km_sparse_matrix *km_sparse_matrix_of(const km_input *input)
{
    return KM_HAS(km_input, input, data) ? (const km_sparse_matrix *)input->data : NULL;
}

#endif
