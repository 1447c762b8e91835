/* Copies between the host and an OpenCL device, for each kind of host memory. */
#include "opencl/runtime.h"
#include "transfer/kernels.h"

static km_status map(const km_route *route, cl_mem buffer, cl_map_flags flags, void **memory,
                     km_error *error)
{
    cl_int outcome = CL_SUCCESS;
    *memory = clEnqueueMapBuffer(route->queue, buffer, CL_TRUE, flags, 0, route->bytes, 0, NULL,
                                 NULL, &outcome);
    return km_opencl_status(outcome, "clEnqueueMapBuffer", error);
}

/* OpenCL has no pinned memory as such. Drivers pin a buffer that they are asked to keep on the
 * host. */
km_status km_route_open(km_route *route, km_error *error)
{
    const km_opencl *opencl = (km_opencl *)route->gpu;
    cl_int outcome = CL_SUCCESS;
    route->queue = clCreateCommandQueue(opencl->context, opencl->device, 0, &outcome);
    KM_TRY(km_opencl_status(outcome, "clCreateCommandQueue", error));
    KM_OPENCL_TRY(clEnqueueMigrateMemObjects(route->queue, 1, (cl_mem *)&route->device,
                                             CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED, 0, NULL,
                                             NULL),
                  error);
    KM_TRY(km_route_finish(route, error));
    if (route->kind != KM_PINNED)
        return KM_OK;
    route->staging = clCreateBuffer(opencl->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR,
                                    route->bytes, NULL, &outcome);
    KM_TRY(km_opencl_status(outcome, "clCreateBuffer", error));
    return map(route, route->staging, CL_MAP_READ | CL_MAP_WRITE, &route->host, error);
}

static km_status copy_through_map(const km_route *route, km_error *error)
{
    void *mapped = NULL;
    KM_TRY(map(route, route->device,
               route->to_device ? CL_MAP_WRITE_INVALIDATE_REGION : CL_MAP_READ, &mapped, error));
    memcpy(route->to_device ? mapped : route->host, route->to_device ? route->host : mapped,
           route->bytes);
    return km_opencl_status(
        clEnqueueUnmapMemObject(route->queue, route->device, mapped, 0, NULL, NULL),
        "clEnqueueUnmapMemObject", error);
}

km_status km_route_start(km_route *route, km_error *error)
{
    if (route->kind == KM_MAPPED)
        KM_TRY(copy_through_map(route, error));
    else if (route->to_device)
        KM_OPENCL_TRY(clEnqueueWriteBuffer(route->queue, route->device, CL_FALSE, 0, route->bytes,
                                           route->host, 0, NULL, NULL),
                      error);
    else
        KM_OPENCL_TRY(clEnqueueReadBuffer(route->queue, route->device, CL_FALSE, 0, route->bytes,
                                          route->host, 0, NULL, NULL),
                      error);
    return km_opencl_status(clFlush(route->queue), "clFlush", error);
}

km_status km_route_finish(km_route *route, km_error *error)
{
    return km_opencl_status(clFinish(route->queue), "clFinish", error);
}

void km_route_close(km_route *route)
{
    if (route->staging && route->host)
        (void)clEnqueueUnmapMemObject(route->queue, route->staging, route->host, 0, NULL, NULL);
    if (route->queue) {
        (void)clFinish(route->queue);
        (void)clReleaseCommandQueue(route->queue);
    }
    if (route->staging)
        km_gpu_free(route->staging);
}
