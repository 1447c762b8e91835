/* cuda_memory: memory bandwidth, transfers and launches on CUDA. */
#include "cuda/runtime.h"
#include "launch/kernels.h"
#include "stream/kernels.h"
#include "transfer/kernels.h"

#include <kmeter/stream.h>

static km_status enqueue_copy(void *library, km_error *error)
{
    const km_gpu_task *task = library;
    return km_cuda_status(cudaMemcpyAsync(task->output.buffer, task->input.buffer,
                                          task->request->problem->output_bytes,
                                          cudaMemcpyDeviceToDevice, ((km_cuda *)task->gpu)->stream),
                          "cudaMemcpyAsync", error);
}

static km_status build_memcpy(km_gpu_task *task, km_error *error)
{
    task->work.enqueue = enqueue_copy;
    task->work.library = task;
    return ((const km_stream *)task->request->problem->data)->operation == KM_STREAM_COPY
               ? KM_OK
               : KM_FAIL(error, KM_UNSUPPORTED, "it can only copy");
}

static const km_kernel device_copy =
    KM_GPU_KERNEL("stream", KM_STREAM_VERSION, build_memcpy, .name = "memcpy",
                  .help = "cudaMemcpy within the device");

static const km_option allow_option =
    KM_INTEGER_OPTION("allow", "0", 0, 1, "1 lets it use managed memory", "1");
static const km_kernel mapped = KM_TRANSFER_KERNEL(
    KM_MAPPED, .name = "mapped", .help = "a kernel that reaches into pinned host memory");
static const km_kernel unified =
    KM_TRANSFER_KERNEL(KM_UNIFIED, .name = "unified",
                       .help = "managed memory, which the host and a kernel touch in turn",
                       .options = KM_OPTIONS(&allow_option));

static const km_kernel *const kernels[] = {
    &km_gpu_stream, &device_copy, &km_pageable_transfer, &km_pinned_transfer,
    &mapped,        &unified,     &km_gpu_empty_launch,  NULL};

KM_DEFINE_GPU_PLUGIN(.name = "cuda_memory",
                     .help = "memory bandwidth, transfers and launches on CUDA", .kernels = kernels)
