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
    km_cusparse_spmm, km_thrust_coo;
/* Conjugate gradients with cuBLAS, around a kernel of cuSPARSE's. */
extern const km_kernel *const km_cublas_wrappers[];

#define KM_CUSPARSE_SPMV(precisions, builder, ...)                                                 \
    KM_GPU_KERNEL_IN(precisions, km_cublas_wrappers, "spmv", KM_SPMV_VERSION, builder,             \
                     .parameters = km_all_products, __VA_ARGS__)

/* CUDA's name for a precision. */
cudaDataType km_cuda_type(const km_precision *precision);

/* One product in cuSPARSE. The task owns it. */
typedef struct km_cusparse {
    km_gpu_task *task;
    cusparseHandle_t handle;
    cudaDataType type, sum_type;
    cusparseOperation_t operation;
    union {
        double f64[2];
        float f32[2];
    } alpha, beta; /* in `sum_type` */
    cusparseSpMatDescr_t matrix;
    cusparseDnVecDescr_t x, y;
    cusparseSpMVAlg_t algorithm;
    void *workspace;
    /* For SpMM. */
    cusparseDnMatDescr_t dense_x, dense_y;
    cusparseSpMMAlg_t dense_algorithm;
    /* For bsrmv, which has no descriptor of the matrix. */
    cusparseMatDescr_t properties;
    km_gpu_csr blocks;
    int block_rows, block_cols, block_count, block;
} km_cusparse;

/* Gives NULL for a matrix without entries, which cuSPARSE refuses; the task then just zeroes y. */
km_status km_cusparse_start(km_gpu_task *task, const km_spmv *matrix, km_cusparse **library,
                            km_error *error);
/* Uploads `library->matrix` as CSR. */
km_status km_cusparse_upload_csr(km_cusparse *library, const km_spmv *matrix, km_error *error);
/* Takes `library->matrix` with that shape, and makes the task call cusparseSpMV. */
km_status km_cusparse_finish(km_cusparse *library, int64_t rows, int64_t cols,
                             cusparseSpMVAlg_t algorithm, km_error *error);
km_status km_cusparse_status(cusparseStatus_t outcome, const char *call, km_error *error);
#define KM_CUSPARSE_TRY(call, error) KM_TRY(km_cusparse_status(call, #call, error))
/* A km_gpu_work.enqueue that sets the output of the task `library` to 0. */
km_status km_enqueue_zeroing(void *library, km_error *error);
