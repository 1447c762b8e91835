/* Memory, launches and timing on CUDA. */
#include "cuda/runtime.h"

#include "cuda/graphs.h"
#include "cuda/registry.h"
#include "gpu/backend.h"

static const km_cuda_entry *entries;

const km_cuda_entry *km_cuda_register(const km_cuda_entry *entry)
{
    const km_cuda_entry *head = entries;
    entries = entry;
    return head;
}

km_status km_cuda_status(cudaError_t outcome, const char *call, km_error *error)
{
    if (outcome == cudaSuccess)
        return KM_OK;
    (void)cudaGetLastError();
    const bool wrong_architecture =
        outcome == cudaErrorNoKernelImageForDevice || outcome == cudaErrorUnsupportedPtxVersion;
    km_status status = KM_ERROR;
    if (outcome == cudaErrorMemoryAllocation)
        status = KM_OUT_OF_MEMORY;
    else if (wrong_architecture || outcome == cudaErrorDevicesUnavailable)
        status = KM_UNAVAILABLE;
    return KM_FAIL(error, status, "%.*s: %s%s", (int)strcspn(call, "("), call,
                   cudaGetErrorString(outcome),
                   wrong_architecture ? "; rebuild with -DCMAKE_CUDA_ARCHITECTURES=native" : "");
}

km_status km_gpu_make_current(km_gpu *gpu, const km_precision *precision, km_error *error)
{
    (void)precision;
    return km_cuda_status(cudaSetDevice(((km_cuda *)gpu)->index), "cudaSetDevice", error);
}

km_status km_gpu_allocate(km_gpu *gpu, uint64_t bytes, void **buffer, km_error *error)
{
    (void)gpu;
    return km_cuda_status(cudaMalloc(buffer, bytes), "cudaMalloc", error);
}

void km_gpu_free(void *buffer)
{
    (void)cudaFree(buffer);
}

static km_status copy(const km_cuda *cuda, void *target, const void *source, uint64_t bytes,
                      km_error *error)
{
    KM_CUDA_TRY(cudaMemcpyAsync(target, source, bytes, cudaMemcpyDefault, cuda->stream), error);
    return km_cuda_status(cudaStreamSynchronize(cuda->stream), "cudaStreamSynchronize", error);
}

km_status km_gpu_write(km_gpu *gpu, void *buffer, const void *source, uint64_t bytes,
                       km_error *error)
{
    return copy((km_cuda *)gpu, buffer, source, bytes, error);
}

km_status km_gpu_read(km_gpu *gpu, void *buffer, void *target, uint64_t bytes, km_error *error)
{
    return copy((km_cuda *)gpu, target, buffer, bytes, error);
}

static bool matches(const km_cuda_entry *entry, const km_gpu_launch *launch)
{
    if (strcmp(entry->name, launch->name) != 0)
        return false;
    return entry->precision ? strcmp(entry->precision, launch->precision->name) == 0
                            : entry->value_bytes == launch->value_bytes;
}

/* Setting the attribute also loads the kernel, which CUDA would leave for its first launch. */
km_status km_gpu_prepare(km_gpu *gpu, km_gpu_launch *launch, km_error *error)
{
    const km_cuda_entry *entry = entries;
    KM_TRY(km_gpu_complete_launch(launch, error));
    while (entry && !matches(entry, launch))
        entry = entry->next;
    if (!entry)
        return KM_FAIL(error, KM_ERROR, "the plugin has no CUDA kernel %s", launch->name);
    launch->kernel = (void *)entry->function;
    /* Code built for a GPU before Hopper does not wait in WHEN_READY, so it must not start early.
     */
    struct cudaFuncAttributes attributes;
    KM_CUDA_TRY(cudaFuncGetAttributes(&attributes, launch->kernel), error);
    launch->starts_early &= attributes.ptxVersion >= 90;
    return km_cuda_status(
        cudaFuncSetAttribute(launch->kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                             (int)(gpu->local_bytes - (int64_t)attributes.sharedSizeBytes)),
        "cudaFuncSetAttribute", error);
}

void km_gpu_release(km_gpu_launch *launch)
{
    launch->kernel = NULL;
}

static dim3 dim3_of(const size_t sizes[3])
{
    return (dim3){(unsigned)sizes[0], (unsigned)sizes[1], (unsigned)sizes[2]};
}

#if CUDART_VERSION >= 11080
static bool can_start_early(cudaStream_t stream)
{
    enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    if (CUDART_VERSION < 12030) /* whose graphs have no early launches */
        (void)cudaStreamIsCapturing(stream, &capture);
    return capture == cudaStreamCaptureStatusNone;
}
#endif

static cudaError_t launch_kernel(cudaStream_t stream, km_gpu_launch *launch)
{
    const km_gpu_shape shape = km_gpu_shape_of(launch);
    const dim3 groups = dim3_of(shape.groups), threads = dim3_of(shape.threads);
#if CUDART_VERSION >= 11080
    cudaLaunchAttribute early = {.id = cudaLaunchAttributeProgrammaticStreamSerialization,
                                 .val.programmaticStreamSerializationAllowed = 1};
    if (launch->starts_early && can_start_early(stream))
        return cudaLaunchKernelExC(
            &(cudaLaunchConfig_t){groups, threads, (size_t)launch->local_bytes, stream, &early, 1},
            launch->kernel, launch->addresses);
#endif
    return cudaLaunchKernel(launch->kernel, groups, threads, launch->addresses,
                            (size_t)launch->local_bytes, stream);
}

km_status km_cuda_launch(cudaStream_t stream, km_gpu_launch *launch, km_error *error)
{
    return km_cuda_status(launch_kernel(stream, launch), "cudaLaunchKernel", error);
}

km_status km_cuda_enqueue(const km_cuda *cuda, km_gpu_work work, uint64_t iterations,
                          km_error *error)
{
    for (uint64_t i = 0; i < iterations; i++) {
        for (int k = 0; k < work.launch_count; k++)
            KM_TRY(km_cuda_launch(cuda->stream, &work.launches[k], error));
        if (work.enqueue)
            KM_TRY(work.enqueue(work.library, error));
    }
    return KM_OK;
}

km_status km_gpu_enqueue(km_gpu *gpu, km_gpu_work work, km_error *error)
{
    return km_cuda_enqueue((km_cuda *)gpu, work, 1, error);
}

km_status km_gpu_run(km_gpu *gpu, km_gpu_work work, uint64_t iterations, double *device_ns,
                     km_error *error)
{
    const km_cuda *cuda = (km_cuda *)gpu;
    float elapsed_ms = 0;
    if (device_ns)
        KM_CUDA_TRY(cudaEventRecord(cuda->start, cuda->stream), error);
    KM_TRY(work.graphs ? km_cuda_replay(cuda, work.graphs, iterations, error)
                       : km_cuda_enqueue(cuda, work, iterations, error));
    if (!device_ns)
        return km_cuda_status(cudaStreamSynchronize(cuda->stream), "cudaStreamSynchronize", error);
    KM_CUDA_TRY(cudaEventRecord(cuda->stop, cuda->stream), error);
    KM_CUDA_TRY(cudaEventSynchronize(cuda->stop), error);
    KM_CUDA_TRY(cudaEventElapsedTime(&elapsed_ms, cuda->start, cuda->stop), error);
    *device_ns = 1e6 * elapsed_ms;
    return KM_OK;
}
