/* Compiles the embedded kernels, and binds a launch's arguments. */
#include "opencl/runtime.h"

#include <stdlib.h>

static km_status explain_build(const km_opencl *opencl, cl_program program, const char *name,
                               km_error *error)
{
    size_t length = 0;
    (void)clGetProgramBuildInfo(program, opencl->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &length);
    char *log = calloc(length + 1, 1);
    if (log && clGetProgramBuildInfo(program, opencl->device, CL_PROGRAM_BUILD_LOG, length, log,
                                     NULL) == CL_SUCCESS)
        km_services->log(log);
    km_explain(error, "%s.cl does not compile: %s", name, log ? log : "");
    free(log);
    return KM_ERROR;
}

static km_status build(const km_opencl *opencl, const km_opencl_source *source,
                       uint32_t value_bytes, cl_program *built, km_error *error)
{
    const char *texts[] = {km_opencl_sources[0].text, km_opencl_sources[1].text, source->text};
    char options[128];
    (void)snprintf(options, sizeof options, "-DKM_VALUE_BYTES=%u -DGROUP=%d %s", value_bytes,
                   opencl->gpu.group, opencl->takes_ptx ? "-DKM_PTX" : "");
    cl_int outcome = CL_SUCCESS;
    cl_program program = clCreateProgramWithSource(opencl->context, sizeof texts / sizeof *texts,
                                                   texts, NULL, &outcome);
    KM_TRY(km_opencl_status(outcome, "clCreateProgramWithSource", error));
    if (clBuildProgram(program, 1, &opencl->device, options, NULL, NULL) == CL_SUCCESS) {
        *built = program;
        return KM_OK;
    }
    const km_status status = explain_build(opencl, program, source->name, error);
    (void)clReleaseProgram(program);
    return status;
}

static km_status find_program(km_opencl *opencl, const km_gpu_launch *launch, cl_program *program,
                              km_error *error)
{
    for (int i = 0; i < KM_MOST_SOURCES && km_opencl_sources[i].name; i++)
        if (strcmp(km_opencl_sources[i].name, launch->file) == 0) {
            cl_program *kept = &opencl->programs[i][launch->value_bytes == 8];
            if (!*kept)
                KM_TRY(build(opencl, &km_opencl_sources[i], launch->value_bytes, kept, error));
            *program = *kept;
            return KM_OK;
        }
    return KM_FAIL(error, KM_ERROR, "the plugin has no %s.cl", launch->file);
}

km_status km_gpu_prepare(km_gpu *gpu, km_gpu_launch *launch, km_error *error)
{
    cl_program program = NULL;
    cl_int outcome = CL_SUCCESS;
    KM_TRY(find_program((km_opencl *)gpu, launch, &program, error));
    launch->kernel = clCreateKernel(program, launch->name, &outcome);
    KM_TRY(km_opencl_status(outcome, "clCreateKernel", error));
    cl_uint index = 0;
    for (; launch->arguments[index].size; index++)
        KM_OPENCL_TRY(clSetKernelArg(launch->kernel, index, launch->arguments[index].size,
                                     &launch->arguments[index].buffer),
                      error);
    return km_opencl_status(
        clSetKernelArg(launch->kernel, index, (size_t)KM_GREATER(launch->local_bytes, 8), NULL),
        "clSetKernelArg", error);
}

void km_gpu_release(km_gpu_launch *launch)
{
    if (launch->kernel)
        (void)clReleaseKernel(launch->kernel);
    launch->kernel = NULL;
}
