/* cuda_memory: memory bandwidth on CUDA. */
#include "gpu/task.h"

static const km_kernel *const kernels[] = {&km_gpu_stream, NULL};

KM_DEFINE_PLUGIN(.name = "cuda_memory", .help = "memory bandwidth on CUDA", .kernels = kernels,
                 .variables = km_gpu_variables, .describe = km_gpu_describe, .open = km_gpu_open)
