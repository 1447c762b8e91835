/* The transfer kernels of CUDA and OpenCL, which are timed by the host. */
#include "transfer/kernels.h"

#include <stdlib.h>

struct transfer {
    km_route routes[2];
    int count;
    km_pool pool;
};

#define EACH_ROUTE(route, transfer)                                                                \
    km_route *route = (transfer)->routes;                                                          \
    route < (transfer)->routes + (transfer)->count;                                                \
    route++

km_status km_transfer_setup(const km_case *request, km_setup *setup, km_error *error)
{
    const km_transfer *problem = request->problem->data;
    struct transfer *transfer = NULL;
    KM_NEW_STATE(transfer, setup, error);
    KM_TRY(km_gpu_make_current(request->device, NULL, error));
    /* Three host buffers will be touched later: the core's two vectors and ours. On a CPU, the
     * device's buffer is a fourth. */
    const uint64_t needed =
        (3U + ((km_gpu *)request->device)->is_cpu) * request->problem->input_bytes;
    if (needed > km_services->memory_available())
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "the host has no memory for %.3g GB",
                       (double)needed / 1e9);
    transfer->count = problem->direction == KM_BOTH_WAYS ? 2 : 1;
    for (EACH_ROUTE(route, transfer)) {
        *route = (km_route){request->device, request, *(const km_host_memory *)request->kernel_data,
                            route == transfer->routes && problem->direction != KM_FROM_DEVICE,
                            problem->bytes};
        KM_TRY(km_gpu_allocate(route->gpu, route->bytes, &route->device, error));
        KM_TRY(km_route_open(route, error));
        if (!route->host)
            KM_TAKE_SIZED(&transfer->pool, route->host, (int64_t)route->bytes, 1, error);
    }
    return KM_OK;
}

km_status km_transfer_run(void *state, uint64_t iterations, km_timing *timing, km_error *error)
{
    struct transfer *transfer = state;
    (void)timing;
    for (uint64_t i = 0; i < iterations; i++) {
        for (EACH_ROUTE(route, transfer))
            KM_TRY(km_route_start(route, error));
        for (EACH_ROUTE(route, transfer))
            KM_TRY(km_route_finish(route, error));
    }
    return KM_OK;
}

km_status km_transfer_write(void *state, uint32_t vector, const void *bytes, km_error *error)
{
    struct transfer *transfer = state;
    for (EACH_ROUTE(route, transfer)) {
        const char *part = (const char *)bytes + (size_t)(route - transfer->routes) * route->bytes;
        if (route->to_device == (vector == KM_INPUT))
            memcpy(route->host, part, route->bytes);
        else
            KM_TRY(km_gpu_write(route->gpu, route->device, part, route->bytes, error));
    }
    return KM_OK;
}

km_status km_transfer_verify(void *state, void *output, km_error *error)
{
    struct transfer *transfer = state;
    for (EACH_ROUTE(route, transfer)) {
        char *part = (char *)output + (size_t)(route - transfer->routes) * route->bytes;
        if (route->to_device)
            KM_TRY(km_gpu_read(route->gpu, route->device, part, route->bytes, error));
        else
            memcpy(part, route->host, route->bytes);
    }
    return KM_OK;
}

void km_transfer_teardown(void *state)
{
    struct transfer *transfer = state;
    for (EACH_ROUTE(route, transfer)) {
        km_route_close(route);
        if (route->device)
            km_gpu_free(route->device);
    }
    km_pool_free(&transfer->pool);
    free(transfer);
}

const km_kernel km_pageable_transfer = KM_TRANSFER_KERNEL(
    KM_PAGEABLE, .name = "pageable", .help = "the driver's copy, with ordinary host memory");
const km_kernel km_pinned_transfer = KM_TRANSFER_KERNEL(
    KM_PINNED, .name = "pinned", .help = "the driver's copy, with page-locked host memory");
