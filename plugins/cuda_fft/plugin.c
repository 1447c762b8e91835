/* cuda_fft: the fft workload in cuFFT. */
#include "cuda/runtime.h"
#include "fft.h"
#include "gpu/task.h"

#include <cufft.h>
#include <stdlib.h>

struct plan {
    const km_gpu_task *task;
    cufftHandle handle;
};

static km_status check(cufftResult outcome, const char *call, km_error *error)
{
    if (outcome == CUFFT_SUCCESS)
        return KM_OK;
    km_status status = outcome == CUFFT_ALLOC_FAILED ? KM_OUT_OF_MEMORY : KM_ERROR;
    if (outcome == CUFFT_INVALID_SIZE || outcome == CUFFT_NOT_SUPPORTED)
        status = KM_UNSUPPORTED;
    return KM_FAIL(error, status, "%s failed with cuFFT error %d", call, outcome);
}

static km_status enqueue(void *library, km_error *error)
{
    const struct plan *plan = library;
    void *input = plan->task->input.buffer, *output = plan->task->output.buffer;
    return check(plan->task->precision->id == KM_F32
                     ? cufftExecC2C(plan->handle, input, output, CUFFT_FORWARD)
                     : cufftExecZ2Z(plan->handle, input, output, CUFFT_FORWARD),
                 "cufftExec", error);
}

static void destroy(void *library)
{
    (void)cufftDestroy(((struct plan *)library)->handle);
    free(library);
}

static km_status build(km_gpu_task *task, km_error *error)
{
    const km_fft *fft = task->request->problem->data;
    long long points = fft->points;
    size_t workspace_bytes = 0;
    struct plan *plan = task->work.library = calloc(1, sizeof *plan);
    if (!plan)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "the host has no memory left");
    plan->task = task;
    task->work.enqueue = enqueue;
    task->close_library = destroy;
    KM_TRY(check(cufftCreate(&plan->handle), "cufftCreate", error));
    KM_TRY(check(cufftMakePlanMany64(plan->handle, 1, &points, NULL, 1, points, NULL, 1, points,
                                     task->precision->id == KM_F32 ? CUFFT_C2C : CUFFT_Z2Z,
                                     fft->batch, &workspace_bytes),
                 "cufftMakePlanMany64", error));
    task->setup->memory_bytes = workspace_bytes;
    return check(cufftSetStream(plan->handle, ((km_cuda *)task->gpu)->stream), "cufftSetStream",
                 error);
}

static km_status describe(km_inventory *inventory, km_error *error)
{
    int version = 0;
    (void)cufftGetVersion(&version);
    km_add_fact(inventory, inventory->add_fact, "cufft", "%d.%d.%d", version / 1000,
                version % 1000 / 100, version % 100);
    return km_gpu_describe(inventory, error);
}

static const km_kernel kernel = KM_GPU_KERNEL("fft", KM_FFT_VERSION, build, .name = "cufft",
                                              .help = "a batched plan, out of place");

KM_DEFINE_PLUGIN(.name = "cuda_fft", .help = "FFT in cuFFT",
                 .kernels = (const km_kernel *const[]){&kernel, NULL},
                 .variables = km_gpu_variables, .describe = describe, .open = km_gpu_open)
