/* Compiles the embedded kernels, and binds a launch's arguments. */
#include "opencl/runtime.h"

#include "gpu/backend.h"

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

static km_status build(const km_opencl *opencl, const km_gpu_launch *launch, cl_program *built,
                       km_error *error)
{
    char line_directive[128], options[128];
    const char *texts[] = {km_kernel_text("km_prelude"), line_directive,
                           km_kernel_text(launch->file)};
    (void)snprintf(line_directive, sizeof line_directive, "\n#line 1 \"%s.cl\"\n", launch->file);
    const int length =
        snprintf(options, sizeof options, "-DKM_PRECISION_%s -DGROUP=%d %s",
                 launch->precision->name, opencl->gpu.group, opencl->takes_ptx ? "-DKM_PTX" : "");
    if (opencl->takes_ptx && launch->most_registers)
        (void)snprintf(options + length, sizeof options - (size_t)length, " -cl-nv-maxrregcount=%d",
                       launch->most_registers);
    cl_int outcome = CL_SUCCESS;
    cl_program program = clCreateProgramWithSource(opencl->context, sizeof texts / sizeof *texts,
                                                   texts, NULL, &outcome);
    KM_TRY(km_opencl_status(outcome, "clCreateProgramWithSource", error));
    if (clBuildProgram(program, 1, &opencl->device, options, NULL, NULL) == CL_SUCCESS) {
        *built = program;
        return KM_OK;
    }
    const km_status status = explain_build(opencl, program, launch->file, error);
    (void)clReleaseProgram(program);
    return status;
}

/* Compiles each file once in each precision. */
static km_status find_program(km_opencl *opencl, const km_gpu_launch *launch, cl_program *program,
                              km_error *error)
{
    const char *text = km_kernel_text(launch->file);
    km_opencl_program *cached = opencl->programs;
    if (!text)
        return KM_FAIL(error, KM_ERROR, "the plugin has no %s.cl", launch->file);
    while (cached->text && (cached->text != text || cached->precision != launch->precision->id))
        if (++cached == opencl->programs + KM_MOST_PROGRAMS)
            return KM_FAIL(error, KM_ERROR, "the plugin has too many kernel files");
    if (!cached->text)
        KM_TRY(build(opencl, launch, &cached->program, error));
    cached->text = text;
    cached->precision = launch->precision->id;
    *program = cached->program;
    return KM_OK;
}

km_status km_gpu_prepare(km_gpu *gpu, km_gpu_launch *launch, km_error *error)
{
    cl_program program = NULL;
    cl_int outcome = CL_SUCCESS;
    KM_TRY(km_gpu_complete_launch(launch, error));
    KM_TRY(find_program((km_opencl *)gpu, launch, &program, error));
    launch->kernel = clCreateKernel(program, launch->name, &outcome);
    KM_TRY(km_opencl_status(outcome, "clCreateKernel", error));
    cl_uint index = 0;
    for (; launch->arguments[index].size; index++)
        KM_OPENCL_TRY(clSetKernelArg(launch->kernel, index, launch->arguments[index].size,
                                     launch->addresses[index]),
                      error);
    /* The last parameter is SCRATCH, which may not be empty. */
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
