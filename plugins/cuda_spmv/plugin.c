/* cuda_spmv: our sparse kernels and NVIDIA's, on CUDA. */
#include "vendor.h"

#include "platform.h"
#include "spmm/kernels.h"

static km_status describe(km_inventory *inventory, km_error *error)
{
    int version[3] = {0};
    (void)cusparseGetProperty(MAJOR_VERSION, &version[0]);
    (void)cusparseGetProperty(MINOR_VERSION, &version[1]);
    (void)cusparseGetProperty(PATCH_LEVEL, &version[2]);
    km_add_fact(inventory, inventory->add_fact, "cusparse", "%d.%d.%d", version[0], version[1],
                version[2]);
    return km_gpu_describe(inventory, error);
}

/* Every kernel here uses one stream. With one queue in place of eight, the driver starts and ends a
 * worker in half the time, which on small matrices is most of a campaign. */
static km_status open_device(uint32_t index, void **device, km_error *error)
{
    km_platform_default_variable("CUDA_DEVICE_MAX_CONNECTIONS", "1");
    return km_gpu_open(index, device, error);
}

static const km_kernel *const kernels[] = {
    &km_cusparse_csr,  &km_cusparse_coo,    &km_cusparse_sell,
    &km_cusparse_bsr,  &km_thrust_coo,      KM_GPU_SPMV_KERNELS,
    &km_cusparse_spmm, KM_GPU_SPMM_KERNELS, NULL};

KM_DEFINE_PLUGIN(.name = "cuda_spmv", .help = "SpMV, SpMM and CG on CUDA, beside cuSPARSE",
                 .kernels = kernels, .variables = km_gpu_variables, .describe = describe,
                 .open = open_device)
