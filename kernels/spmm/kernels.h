/* The `spmm` kernels for CUDA and OpenCL. */
#pragma once

#include "spmv/kernels.h"

#include <kmeter/spmm.h>

extern const km_kernel km_gpu_spmm_csr, km_gpu_spmm_panels, km_gpu_spmm_auto;

#define KM_GPU_SPMM_KERNELS &km_gpu_spmm_csr, &km_gpu_spmm_panels, &km_gpu_spmm_auto

#define KM_GPU_SPMM(builder, ...)                                                                  \
    KM_GPU_KERNEL_IN(km_half_precisions, NULL, "spmm", KM_SPMM_VERSION, builder, __VA_ARGS__)

static inline const km_spmm *km_spmm_of(const km_gpu_task *task)
{
    return task->request->problem->data;
}

/* The arguments for DENSE_PARAMETERS in common_dense.cl. */
#define KM_GPU_DENSE(task)                                                                         \
    KM_INT(km_spmm_of(task)->k), KM_INT(km_spmm_of(task)->layout == KM_ROW_MAJOR),                 \
        KM_INT(km_spmm_of(task)->matrix->cols), KM_INT(km_spmm_of(task)->matrix->rows),            \
        (task)->input, (task)->output
