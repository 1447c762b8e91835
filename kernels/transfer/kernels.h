/* The `transfer` kernels for CUDA and OpenCL. cuda.c and opencl.c define the km_route functions. */
#pragma once

#include "gpu/task.h"

#include <kmeter/transfer.h>

typedef enum { KM_PAGEABLE, KM_PINNED, KM_MAPPED, KM_UNIFIED } km_host_memory;

/* One direction of a transfer. */
typedef struct km_route {
    km_gpu *gpu;
    const km_case *request;
    km_host_memory kind;
    bool to_device;
    uint64_t bytes;
    void *device; /* a buffer */
    void *host;   /* ordinary memory, unless km_route_open() sets it */
    /* The API's own. */
    void *queue, *staging;
    km_gpu_launch launch;
} km_route;

km_status km_route_open(km_route *route, km_error *error);
/* One starts a copy, and the other waits for it. */
km_status km_route_start(km_route *route, km_error *error);
km_status km_route_finish(km_route *route, km_error *error);
/* Also after a failure, and for a route that was never opened. */
void km_route_close(km_route *route);

km_status km_transfer_setup(const km_case *request, km_setup *setup, km_error *error);
km_status km_transfer_run(void *state, uint64_t iterations, km_timing *timing, km_error *error);
km_status km_transfer_verify(void *state, void *output, km_error *error);
km_status km_transfer_write(void *state, uint32_t vector, const void *bytes, km_error *error);
void km_transfer_teardown(void *state);

#define KM_TRANSFER_KERNEL(kind, ...)                                                              \
    {                                                                                              \
        .size = sizeof(km_kernel), .workload = "transfer",                                         \
        .workload_version = KM_TRANSFER_VERSION, .precisions = KM_WORDS("u8"),                     \
        .data = &(const km_host_memory){kind}, .setup = km_transfer_setup, .run = km_transfer_run, \
        .verify = km_transfer_verify, .teardown = km_transfer_teardown,                            \
        .write = km_transfer_write, __VA_ARGS__                                                    \
    }

extern const km_kernel km_pageable_transfer, km_pinned_transfer;
