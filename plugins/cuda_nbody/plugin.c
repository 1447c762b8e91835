/* cuda_nbody: N-body and the arithmetic peak on CUDA. */
#include "fma/kernels.h"
#include "nbody/kernels.h"

static const km_kernel *const kernels[] = {&km_gpu_nbody_naive, &km_gpu_nbody_tuned, &km_gpu_fma,
                                           NULL};

KM_DEFINE_GPU_PLUGIN(.name = "cuda_nbody", .help = "N-body and the arithmetic peak on CUDA",
                     .kernels = kernels)
