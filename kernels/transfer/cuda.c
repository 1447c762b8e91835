/* Copies between the host and a CUDA device, for each kind of host memory. */
#include "cuda/runtime.h"
#include "transfer/kernels.h"

enum { WORD_BYTES = 16 };

/* Managed memory beyond what is free can hang a GPU. */
static km_status allocate_managed(km_route *route, km_error *error)
{
    size_t free_bytes = 0, total_bytes = 0;
    if (!km_option_of(route->request, "allow"))
        return KM_FAIL(error, KM_UNSUPPORTED,
                       "managed memory is opt-in, since it can hang a shared GPU; set allow: 1");
    KM_CUDA_TRY(cudaMemGetInfo(&free_bytes, &total_bytes), error);
    if (2 * route->request->problem->input_bytes > free_bytes)
        return KM_FAIL(
            error, KM_OUT_OF_MEMORY,
            "the managed memory would take over half of the %.3g GB that the card has free",
            (double)free_bytes / 1e9);
    return km_cuda_status(cudaMallocManaged(&route->staging, route->bytes, cudaMemAttachGlobal),
                          "cudaMallocManaged", error);
}

static km_status prepare_copy(km_route *route, void *host_address, km_error *error)
{
    const uint64_t words = route->bytes / WORD_BYTES;
    const km_gpu_argument host = km_gpu_buffer_argument(host_address),
                          device = km_gpu_buffer_argument(route->device);
    if (words > INT32_MAX / 2)
        return KM_FAIL(error, KM_UNSUPPORTED,
                       "so many bytes are beyond this kernel's 32-bit offsets");
    route->launch = (km_gpu_launch){"copy",
                                    "copy_bytes",
                                    (int64_t)words / route->gpu->group + 1,
                                    route->gpu->group,
                                    .precision = km_precision_at(KM_F32),
                                    KM_ARGUMENTS(KM_INT(words), KM_INT(route->bytes % WORD_BYTES),
                                                 route->to_device ? host : device,
                                                 route->to_device ? device : host)};
    return km_gpu_prepare(route->gpu, &route->launch, error);
}

km_status km_route_open(km_route *route, km_error *error)
{
    KM_CUDA_TRY(cudaStreamCreateWithFlags((cudaStream_t *)&route->queue, cudaStreamNonBlocking),
                error);
    if (route->kind == KM_PAGEABLE)
        return KM_OK;
    if (route->kind == KM_UNIFIED) {
        KM_TRY(allocate_managed(route, error));
        return prepare_copy(route, route->staging, error);
    }
    KM_CUDA_TRY(
        cudaHostAlloc(&route->staging, route->bytes,
                      route->kind == KM_MAPPED ? cudaHostAllocMapped : cudaHostAllocDefault),
        error);
    route->host = route->staging;
    if (route->kind == KM_PINNED)
        return KM_OK;
    void *host_address = NULL;
    KM_CUDA_TRY(cudaHostGetDevicePointer(&host_address, route->host, 0), error);
    return prepare_copy(route, host_address, error);
}

km_status km_route_start(km_route *route, km_error *error)
{
    if (route->kind == KM_UNIFIED && route->to_device)
        memcpy(route->staging, route->host, route->bytes);
    if (route->launch.kernel)
        return km_cuda_launch(route->queue, &route->launch, error);
    return km_cuda_status(route->to_device
                              ? cudaMemcpyAsync(route->device, route->host, route->bytes,
                                                cudaMemcpyHostToDevice, route->queue)
                              : cudaMemcpyAsync(route->host, route->device, route->bytes,
                                                cudaMemcpyDeviceToHost, route->queue),
                          "cudaMemcpyAsync", error);
}

km_status km_route_finish(km_route *route, km_error *error)
{
    KM_CUDA_TRY(cudaStreamSynchronize(route->queue), error);
    if (route->kind == KM_UNIFIED && !route->to_device)
        memcpy(route->host, route->staging, route->bytes);
    return KM_OK;
}

void km_route_close(km_route *route)
{
    if (route->staging)
        (void)(route->kind == KM_UNIFIED ? cudaFree : cudaFreeHost)(route->staging);
    if (route->queue)
        (void)cudaStreamDestroy(route->queue);
}
