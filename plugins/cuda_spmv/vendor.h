/* NVIDIA's own kernels, as baselines. */
#pragma once

#include "cuda/runtime.h"
#include "spmv/kernels.h"

#define DISABLE_CUSPARSE_DEPRECATED
#include <cusparse.h>

#define KM_HAS_CUSPARSE_SELL (CUSPARSE_VERSION >= 12100)
#define KM_HAS_CUSPARSE_PREPROCESS (CUSPARSE_VERSION >= 12300)
#define KM_HAS_GENERIC_BSR (CUSPARSE_VERSION >= 12603)

extern const km_kernel km_cusparse_csr, km_cusparse_coo, km_cusparse_sell, km_cusparse_bsr,
    km_thrust_coo;

/* One product in cuSPARSE. The task owns it. */
typedef struct km_cusparse {
    km_gpu_task *task;
    cusparseHandle_t handle;
    cudaDataType type;
    const void *one, *zero;
    cusparseSpMatDescr_t matrix;
    cusparseDnVecDescr_t x, y;
    cusparseSpMVAlg_t algorithm;
    void *workspace;
    /* For bsrmv, which has no descriptor of the matrix. */
    cusparseMatDescr_t properties;
    km_gpu_csr blocks;
    int block_rows, block_cols, block_count, block;
} km_cusparse;

/* Gives NULL for a matrix without entries, which cuSPARSE refuses; the task then just zeroes y. */
km_status km_cusparse_start(km_gpu_task *task, km_cusparse **library, km_error *error);
/* Takes `library->matrix` with that shape, and makes the task call cusparseSpMV. */
km_status km_cusparse_finish(km_cusparse *library, int64_t rows, int64_t cols,
                             cusparseSpMVAlg_t algorithm, km_error *error);
km_status km_cusparse_status(cusparseStatus_t outcome, const char *call, km_error *error);
#define KM_CUSPARSE_TRY(call, error) KM_TRY(km_cusparse_status(call, #call, error))
/* A km_gpu_work.enqueue that sets the output of the task `library` to 0. */
km_status km_enqueue_zeroing(void *library, km_error *error);
