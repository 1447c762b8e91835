/* The reference of y = Ax, which spmv and spmm keep in the store. */
#pragma once

#include "workloads/spmv/stored_matrix.h"

#include <kmeter/checking.h>

/* Each member is an array of the store, in each precision. A complex row has two km_expected. */
typedef struct km_spmv_reference {
    struct km_spmv_summary {
        int64_t rows, cols, nnz, empty_rows;
        int64_t long_rows; /* those too long for their bound to show one missing entry */
        uint32_t probes;
        bool subnormal;    /* some values are, in this precision */
        bool capped;       /* there are too few probes to make up for that */
        char refusal[200]; /* why the matrix does not fit this precision, or "" */
    } * summary;
    void *x;
    km_expected *y;
    uint8_t *classes; /* of each column: the one probe in which x is not 0 there */
    int32_t *long_rows;
    km_expected *probed; /* y of each long row under each probe */
} km_spmv_reference;

/* A row is refused unless `headroom` times its sum is finite. */
km_status km_spmv_store_reference(const km_sparse_matrix *matrix, const km_precision *precision,
                                  double headroom, km_store *store, km_error *error);
/* Also sets the problem's `flag` and `trivial`, and its `flops` to those of one product. */
km_status km_spmv_open_reference(const km_store *store, const km_precision *precision,
                                 km_spmv_reference *reference, km_problem *problem,
                                 km_error *error);
/* The x of a trial, before any probe's mask. */
void km_spmv_draw_x(const km_precision *precision, uint32_t trial, int64_t cols, void *x);
/* The longest row whose bound shows one missing entry. */
int64_t km_longest_unprobed_row(const km_precision *precision);
