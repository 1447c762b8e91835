/* What the OpenCL files share. */
#pragma once

#include "gpu/device.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <CL/cl_ext.h>

enum { KM_MOST_SOURCES = 16 };

/* The files under kernels/ that a plugin embeds, after dialect and reduce. Ends with a NULL name.
 */
typedef struct km_opencl_source {
    const char *name, *text;
} km_opencl_source;
extern const km_opencl_source km_opencl_sources[];

typedef struct km_opencl {
    km_gpu gpu;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_ulong largest_buffer;
    bool has_f64, takes_ptx;
    cl_program programs[KM_MOST_SOURCES][2]; /* f32 and f64, once built */
} km_opencl;

km_status km_opencl_status(cl_int outcome, const char *call, km_error *error);
#define KM_OPENCL_TRY(call, error) KM_TRY(km_opencl_status(call, #call, error))
