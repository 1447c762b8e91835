/* The parts of the spmv workload, and what they keep in the store. */
#pragma once

#include <kmeter/checking.h>

#include <kmeter/sparse.h>
#include <kmeter/spmv.h>
#include <kmeter/workload.h>

#include <stdbool.h>

/* The store has "row_offsets" and "columns", and for each precision P the arrays "NAME.P" for the
 * members of this struct, with `summary` first. */
typedef struct km_spmv_reference {
    struct km_spmv_summary {
        int64_t rows, cols, nnz, empty_rows;
        int64_t long_rows; /* those too long for their bound to show one missing entry */
        uint32_t probes;
        bool subnormal;    /* some values are, in this precision */
        bool capped;       /* there are too few probes to make up for that */
        char refusal[200]; /* why the matrix does not fit this precision, or "" */
    } * summary;
    void *values, *x;
    km_expected *y;
    uint8_t *classes; /* of each column: the one probe in which x is not 0 there */
    int32_t *long_rows;
    km_expected *probed; /* y of each long row under each probe */
} km_spmv_reference;

km_status km_spmv_store_reference(const km_sparse_matrix *matrix, const km_precision *precision,
                                  km_store *store, km_error *error);
km_spmv_reference km_spmv_find_reference(const km_store *store, const km_precision *precision);
/* The x of a trial, before any probe's mask. */
void km_spmv_draw_x(const km_precision *precision, uint32_t trial, int64_t cols, void *x);
