/* cpu_openmp: the sparse workloads, stream, N-body and fma on the host's processors. */
#include "spmm.h"

#include <kmeter/fma.h>
#include <kmeter/nbody.h>
#include <kmeter/stream.h>

static km_status build_stream(km_cpu_task *task, km_setup *setup, km_error *error)
{
    task->carries_used =
        ((const km_stream *)task->request->problem->data)->operation == KM_STREAM_DOT;
    return KM_CHOOSE_BODY(task, stream, setup, error);
}

static const km_kernel stream = KM_CPU_KERNEL(
    "stream", KM_STREAM_VERSION, build_stream, .name = "stream", .help = "an equal share a thread",
    .options = KM_OPTIONS(&km_threads_option, &km_isa_option));

static km_status build_naive(km_cpu_task *task, km_setup *setup, km_error *error)
{
    return KM_CHOOSE_BODY(task, nbody_naive, setup, error);
}

static km_status build_tuned(km_cpu_task *task, km_setup *setup, km_error *error)
{
    return KM_CHOOSE_BODY(task, nbody_tuned, setup, error);
}

static km_status build_fma(km_cpu_task *task, km_setup *setup, km_error *error)
{
    return KM_CHOOSE_BODY(task, fma, setup, error);
}

static const km_kernel naive =
    KM_CPU_KERNEL("nbody", KM_NBODY_VERSION, build_naive, .name = "naive",
                  .help = "a plain loop, with a square root and a division",
                  .options = KM_OPTIONS(&km_threads_option));
static const km_kernel tuned =
    KM_CPU_KERNEL("nbody", KM_NBODY_VERSION, build_tuned, .name = "tuned",
                  .help = "a body a lane, and the estimate of the inverse root",
                  .options = KM_OPTIONS(&km_threads_option, &km_isa_option));
static const km_kernel chains = KM_CPU_KERNEL(
    "fma", KM_FMA_VERSION, build_fma, .name = "fma", .help = "twelve vectors in flight",
    .options = KM_OPTIONS(&km_threads_option, &km_isa_option));

static const km_kernel *const kernels[] = {
    KM_CPU_SPMV_KERNELS, KM_CPU_SPMM_KERNELS, &stream, &naive, &tuned, &chains, NULL};

KM_DEFINE_PLUGIN(.name = "cpu_openmp",
                 .help =
                     "SpMV, SpMM, CG, memory bandwidth, N-body and the arithmetic peak on the CPU",
                 .kernels = kernels, .variables = KM_WORDS(KM_OPENMP_VARIABLES),
                 .describe = km_cpu_describe, .open = km_cpu_open)
