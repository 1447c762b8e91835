/* The fma kernel of CUDA and OpenCL. */
#include "fma/kernels.h"

#include <kmeter/fma.h>

enum { CHAINS_PER_THREAD = 4 }; /* as in fma.cl */

static km_status build(km_gpu_task *task, km_error *error)
{
    (void)error;
    const km_fma *chains = task->request->problem->data;
    return km_gpu_add_launch(
        task,
        (km_gpu_launch){"fma", "fma_chains",
                        km_gpu_groups_for(task, km_divide_up(chains->chains, CHAINS_PER_THREAD)),
                        KM_ARGUMENTS(KM_INT(chains->chains), KM_INT(chains->steps), task->input,
                                     task->output)});
}

const km_kernel km_gpu_fma =
    KM_GPU_KERNEL("fma", KM_FMA_VERSION, build, .name = "fma", .help = "four chains a thread");
