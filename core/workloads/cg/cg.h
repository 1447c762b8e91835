/* The parts of the cg workload, and what they keep in the store. */
#pragma once

#include "workloads/spmv/reference.h"

#include <kmeter/cg.h>

/* Leaves `changed` without rows if the square matrix is known to be symmetric positive definite.
 * Free it even if this fails. */
km_status km_make_definite(const km_sparse_matrix *matrix, km_matrix *changed, km_error *error);

/* Each member is an array of the store, in each precision. */
typedef struct km_cg_reference {
    struct km_cg_summary {
        bool fits;      /* the matrix, into this precision */
        bool is_steady; /* rounding hardly moves the last residual, so a kernel's must be near it */
        double norm;    /* of that residual */
        double least_energy; /* 2 b'x - x'Ax, which each step raises, after half of the steps */
    } * summary;
    void *b;
    double *residual;   /* after the last step */
    double *gap_bounds; /* how far rounding can part each updated residual from the true one */
} km_cg_reference;

/* The problem but for its matrix. */
km_cg km_cg_problem(int64_t rows, uint32_t steps, const km_precision *precision);
km_status km_cg_store_reference(const km_cg *problem, const km_precision *precision,
                                km_store *store, km_error *error);
km_cg_reference km_cg_find_reference(const km_store *store, const km_precision *precision);
