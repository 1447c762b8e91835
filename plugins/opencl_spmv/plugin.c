/* opencl_spmv: SpMV on OpenCL. */
#include "spmv/kernels.h"

static const km_kernel *const kernels[] = {KM_GPU_SPMV_KERNELS, NULL};

KM_DEFINE_GPU_PLUGIN(.name = "opencl_spmv", .help = "SpMV on OpenCL", .kernels = kernels)
