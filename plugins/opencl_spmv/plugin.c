/* opencl_spmv: our sparse kernels on OpenCL. */
#include "spmm/kernels.h"
#include "spmv/kernels.h"

static const km_kernel *const kernels[] = {KM_GPU_SPMV_KERNELS, KM_GPU_SPMM_KERNELS, NULL};

KM_DEFINE_GPU_PLUGIN(.name = "opencl_spmv", .help = "SpMV, SpMM and CG on OpenCL",
                     .kernels = kernels)
