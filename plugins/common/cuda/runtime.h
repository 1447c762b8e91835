/* What CUDA's plugins need beyond gpu/device.h. */
#pragma once

#include "gpu/device.h"

#include <cuda_runtime_api.h>

typedef struct km_cuda {
    km_gpu gpu;
    int index;
    cudaStream_t stream;
    cudaEvent_t start, stop;
} km_cuda;

km_status km_cuda_launch(cudaStream_t stream, km_gpu_launch *launch, km_error *error);
km_status km_cuda_status(cudaError_t outcome, const char *call, km_error *error);
#define KM_CUDA_TRY(call, error) KM_TRY(km_cuda_status(call, #call, error))
