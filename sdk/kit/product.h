/* Helpers for SpMV's transposed and scaled products, and for a solver around an SpMV kernel. */
#pragma once

#include "support.h"

#include <kmeter/spmv.h>

KM_BEGIN_C

/* For km_kernel.parameters. Any kernel of cpu/task.h, gpu/task.h or tuner.h can list the first: the
 * kit then copies the transpose in set-up, and the kernel meets a plain product. The second adds
 * "alpha" and "beta", which the kernel applies itself. */
extern const char *const km_transposed_products[], *const km_all_products[];

/* These cope with a core before ABI 1.2. */
static inline double km_alpha_of(const km_spmv *matrix)
{
    return KM_HAS(km_spmv, matrix, beta) ? matrix->alpha : 1;
}

static inline double km_beta_of(const km_spmv *matrix)
{
    return KM_HAS(km_spmv, matrix, beta) ? matrix->beta : 0;
}

static inline bool km_is_scaled(const km_spmv *matrix)
{
    return km_alpha_of(matrix) != 1 || km_beta_of(matrix) != 0;
}

static inline bool km_is_transposed(const km_spmv *matrix)
{
    return KM_HAS(km_spmv, matrix, transposed) && matrix->transposed;
}

/* For a library that can multiply with a transpose that it does not have. With the choice `flag`,
 * the kit makes no copy. */
extern const km_option km_transposing_option;

/* Replaces the matrix by its transpose in the pool. With a `value_bytes` of 0, only its pattern. */
km_status km_transpose_csr(km_pool *pool, km_spmv *matrix, km_error *error);
/* If the case is a transposed product that needs a copy, replaces it by a plain one in the pool. */
km_status km_copy_transpose(const km_case **request, km_pool *pool, km_error *error);

/* The SpMV kernel that a solver wraps, set up on the solver's matrix. Starts zeroed. */
typedef struct km_inner_product {
    km_problem problem;
    km_case request;
    km_setup setup;
    /* The kernel that computes, which for an `auto` is the one that it chose, and its state. */
    const km_kernel *kernel;
    void *state;
    const km_kernel *wrapped;
} km_inner_product;

/* Adds the product's memory, times and detail to the solver's `setup`. The product must not move
 * afterwards. Tear it down even if this fails. */
km_status km_set_up_inner_product(const km_case *solver, const km_spmv *matrix,
                                  km_inner_product *product, km_setup *setup, km_error *error);
void km_tear_down_inner_product(km_inner_product *product);
/* Declines a kernel that is not `expected` in the functions that a solver goes round. */
km_status km_check_inner_kernel(const km_kernel *kernel, const km_kernel *expected,
                                km_error *error);

KM_END_C
