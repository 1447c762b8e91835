/* Finds and opens CUDA devices. */
#include "cuda/graphs.h"
#include "gpu/cg.h"

#include <stdlib.h>

enum { GROUP = 256 };

const char *const km_gpu_dispatches[] = {"graph", NULL};
const km_kernel *const km_gpu_wrappers[] = {&km_gpu_cg, NULL};
const char *const km_gpu_variables[] = {"CUDA_*", "CUSPARSE_*", "NVIDIA_VISIBLE_DEVICES",
                                        "NVIDIA_TF32_OVERRIDE", NULL};

static km_status count_devices(int *count, km_error *error)
{
    int driver = 0;
    const cudaError_t outcome = cudaGetDeviceCount(count);
    (void)cudaDriverGetVersion(&driver);
    if (outcome == cudaSuccess)
        return KM_OK;
    if (!driver)
        return KM_FAIL(
            error, KM_UNAVAILABLE,
            "no NVIDIA driver was found (libcuda.so.1); CUDA needs an NVIDIA GPU and its driver");
    if (outcome == cudaErrorInsufficientDriver)
        return KM_FAIL(error, KM_UNAVAILABLE,
                       "the driver supports CUDA %d.%d and the plugin was built with %d.%d; "
                       "upgrade the driver, or rebuild with an older toolkit",
                       driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000,
                       CUDART_VERSION % 1000 / 10);
    return KM_FAIL(error, KM_UNAVAILABLE, "%s; check nvidia-smi and CUDA_VISIBLE_DEVICES",
                   cudaGetErrorString(outcome));
}

static int attribute_of(int index, enum cudaDeviceAttr what)
{
    int value = 0;
    return cudaDeviceGetAttribute(&value, what, index) == cudaSuccess ? value : 0;
}

/* A function of the driver, which plugins do not link. NULL if the driver lacks it. */
static void *driver_function(const char *name)
{
    void *function = NULL;
#if CUDART_VERSION >= 13000
    (void)cudaGetDriverEntryPointByVersion(name, &function, 13000, cudaEnableDefault, NULL);
#elif CUDART_VERSION >= 12000
    (void)cudaGetDriverEntryPoint(name, &function, cudaEnableDefault, NULL);
#else
    (void)cudaGetDriverEntryPoint(name, &function, cudaEnableDefault);
#endif
    (void)cudaGetLastError();
    return function;
}

/* The properties of a MIG instance may have the UUID of its card. The driver knows its own. */
static km_uuid_text id_of(int index, const struct cudaDeviceProp *properties)
{
    int (*get_device)(int *, int) = driver_function("cuDeviceGet");
    int (*get_uuid)(cudaUUID_t *, int) = driver_function("cuDeviceGetUuid");
    cudaUUID_t uuid;
    int device = 0;
    if (!get_device || !get_uuid || get_device(&device, index) != 0 || get_uuid(&uuid, device) != 0)
        uuid = properties->uuid;
    return km_gpu_device_id(properties->name, (const unsigned char *)uuid.bytes);
}

static km_status add_device(km_inventory *inventory, int index, km_error *error)
{
    struct cudaDeviceProp properties;
    KM_CUDA_TRY(cudaGetDeviceProperties(&properties, index), error);
    const km_uuid_text uuid = id_of(index, &properties);
    inventory->add_device(inventory, &(km_device){sizeof(km_device), 0, "gpu", properties.name,
                                                  uuid.text, (uint64_t)properties.l2CacheSize});
    km_add_fact(inventory, inventory->add_device_fact, "compute_capability", "%d.%d",
                properties.major, properties.minor);
    km_add_fact(inventory, inventory->add_device_fact, "units", "%d",
                properties.multiProcessorCount);
    km_add_size_fact(inventory, "cache", properties.l2CacheSize);
    km_add_size_fact(inventory, "local_memory", (int64_t)properties.sharedMemPerBlockOptin);
    km_add_size_fact(inventory, "memory", (int64_t)properties.totalGlobalMem);
    km_add_size_fact(inventory, "largest_allocation", (int64_t)properties.totalGlobalMem);
    km_add_fact(inventory, inventory->add_device_fact, "max_clock", "%d MHz",
                attribute_of(index, cudaDevAttrClockRate) / 1000);
    km_add_fact(inventory, inventory->add_device_fact, "f64", "at 1/%d of f32",
                attribute_of(index, cudaDevAttrSingleToDoublePrecisionPerfRatio));
    return KM_OK;
}

km_status km_gpu_describe(km_inventory *inventory, km_error *error)
{
    int count = 0, driver = 0;
    km_add_fact(inventory, inventory->add_fact, "cuda_toolkit", "%d.%d", CUDART_VERSION / 1000,
                CUDART_VERSION % 1000 / 10);
    KM_TRY(count_devices(&count, error));
    KM_CUDA_TRY(cudaDriverGetVersion(&driver), error);
    km_add_fact(inventory, inventory->add_fact, "cuda_driver", "%d.%d", driver / 1000,
                driver % 1000 / 10);
    for (int index = 0; index < count; index++)
        KM_TRY(add_device(inventory, index, error));
    return KM_OK;
}

static km_status start_device(km_cuda *cuda, km_error *error)
{
    int local_bytes = 0, cache_bytes = 0;
    KM_CUDA_TRY(cudaSetDevice(cuda->index), error);
    KM_CUDA_TRY(
        cudaDeviceGetAttribute(&cuda->gpu.units, cudaDevAttrMultiProcessorCount, cuda->index),
        error);
    KM_CUDA_TRY(cudaDeviceGetAttribute(&cuda->gpu.largest_group, cudaDevAttrMaxThreadsPerBlock,
                                       cuda->index),
                error);
    KM_CUDA_TRY(
        cudaDeviceGetAttribute(&local_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, cuda->index),
        error);
    KM_CUDA_TRY(cudaDeviceGetAttribute(&cache_bytes, cudaDevAttrL2CacheSize, cuda->index), error);
    cuda->gpu.local_bytes = local_bytes;
    cuda->gpu.cache_bytes = cache_bytes;
    KM_CUDA_TRY(cudaStreamCreateWithFlags(&cuda->stream, cudaStreamNonBlocking), error);
    KM_CUDA_TRY(cudaEventCreate(&cuda->start), error);
    return km_cuda_status(cudaEventCreate(&cuda->stop), "cudaEventCreate", error);
}

km_status km_gpu_open(uint32_t index, void **device, km_error *error)
{
    km_cuda *cuda = *device = calloc(1, sizeof *cuda);
    if (!cuda)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "the host has no memory left");
    *cuda = (km_cuda){.gpu = {.groups_can_meet = true,
                              .has_wide_atomics = true,
                              .has_warps = true,
                              .group = GROUP,
                              .record = km_cuda_record},
                      .index = (int)index};
    return start_device(cuda, error);
}
