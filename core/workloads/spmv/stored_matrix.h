/* The matrix that a sparse workload hands to its kernels, in the store. */
#pragma once

#include "sources/matrix.h"

#include <kmeter/precision.h>
#include <kmeter/sparse.h>
#include <kmeter/spmv.h>

/* Stores the pattern once, and the values in each precision. */
km_status km_store_matrix(const km_sparse_matrix *matrix, const char *const *precisions,
                          km_store *store, km_error *error);
/* It is neither transposed nor scaled. */
km_spmv km_find_matrix(const km_store *store, const km_precision *precision);
/* What every kernel is charged with for reading it, so that rates compare across formats. */
double km_csr_bytes(const km_spmv *matrix);

/* Free `transpose` even if this fails. */
km_status km_transpose(const km_sparse_matrix *matrix, km_matrix *transpose, km_error *error);

/* How many real numbers make a value. */
static inline int km_parts(const km_precision *precision)
{
    return precision->is_complex ? 2 : 1;
}

static inline double km_rounded(const km_precision *precision, double value)
{
    union {
        double f64;
        float f32;
        uint16_t half;
    } room;
    km_put(precision, &room, 0, value);
    return km_load(precision, &room, 0);
}
