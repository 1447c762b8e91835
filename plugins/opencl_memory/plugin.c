/* opencl_memory: memory bandwidth, transfers and launches on OpenCL. */
#include "launch/kernels.h"
#include "stream/kernels.h"
#include "transfer/kernels.h"

static const km_kernel mapped = KM_TRANSFER_KERNEL(
    KM_MAPPED, .name = "mapped", .help = "maps the device's buffer, copies, and unmaps it");

static const km_kernel *const kernels[] = {&km_gpu_stream,       &km_pageable_transfer,
                                           &km_pinned_transfer,  &mapped,
                                           &km_gpu_empty_launch, NULL};

KM_DEFINE_GPU_PLUGIN(.name = "opencl_memory",
                     .help = "memory bandwidth, transfers and launches on OpenCL",
                     .kernels = kernels)
