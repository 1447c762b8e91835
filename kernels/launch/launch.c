/* The launch kernel of CUDA and OpenCL. The host times it, since events would cost as much again.
 */
#include "launch/kernels.h"

#include <kmeter/launch.h>

static km_status build(km_gpu_task *task, km_error *error)
{
    (void)error;
    return km_gpu_add_launch(task, (km_gpu_launch){"launch", "copy_word", 1, 1,
                                                   KM_ARGUMENTS(task->input, task->output)});
}

static km_status run(void *state, uint64_t iterations, km_timing *timing, km_error *error)
{
    const km_gpu_task *task = state;
    const uint64_t queued =
        ((const km_launch *)task->request->problem->data)->mode == KM_QUEUED ? iterations : 1;
    (void)timing;
    for (uint64_t done = 0; done < iterations; done += queued)
        KM_TRY(km_gpu_run(task->gpu, task->work, queued, NULL, error));
    return KM_OK;
}

const km_kernel km_gpu_empty_launch = {
    .size = sizeof(km_kernel),
    .workload = "launch",
    .workload_version = KM_LAUNCH_VERSION,
    .name = "empty",
    .help = "one thread that copies one word",
    .precisions = KM_WORDS("u32"),
    .data = &(const km_gpu_kernel){build},
    .setup = km_gpu_task_setup,
    .run = run,
    .verify = km_gpu_task_verify,
    .teardown = km_gpu_task_teardown,
    .write = km_gpu_task_write,
};
