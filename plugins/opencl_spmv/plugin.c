/* opencl_spmv: SpMV on OpenCL. */
#include "gpu_spmv/kernels.h"

static const km_kernel *const kernels[] = {KM_GPU_SPMV_KERNELS, NULL};

KM_DEFINE_PLUGIN(.name = "opencl_spmv", .help = "SpMV on OpenCL", .kernels = kernels,
                 .variables = km_gpu_variables, .describe = km_gpu_describe, .open = km_gpu_open)
