/* A tuner cannot know which device its kernels use. So its `cg` passes every call on to that of its
 * first kernel, in the way that the tuner itself does to a candidate. */
#include "tuner/candidate.h"

#include <kmeter/cg.h>

static const km_kernel *solver_of(const km_tuner *tuner, const char *workload)
{
    for (const km_kernel *const *solver = tuner->kernels[0]->wrappers; solver && *solver; solver++)
        if (strcmp((*solver)->workload, workload) == 0)
            return *solver;
    return NULL;
}

static km_status set_up(const km_case *task, km_setup *setup, km_error *error)
{
    km_tuner_candidate *solver = NULL;
    const km_kernel *kernel = solver_of(task->wrapped->data, task->problem->workload);
    if (!kernel)
        return KM_FAIL(error, KM_UNSUPPORTED, "auto's kernels do not run inside %s",
                       task->problem->workload);
    KM_NEW_STATE(solver, setup, error);
    *solver =
        (km_tuner_candidate){.kernel = kernel, .task = *task, .setup = {.size = sizeof(km_setup)}};
    solver->task.kernel_data = kernel->data;
    KM_TRY(kernel->setup(&solver->task, &solver->setup, error));
    const uint32_t size = setup->size;
    memcpy(setup, &solver->setup, KM_LESSER(size, sizeof *setup));
    setup->size = size;
    setup->state = solver;
    return KM_OK;
}

static const km_kernel cg = {.size = sizeof(km_kernel),
                             .workload_version = KM_CG_VERSION,
                             .workload = "cg",
                             .precisions = km_both_precisions,
                             .setup = set_up,
                             .run = km_tuner_run,
                             .verify = km_tuner_verify,
                             .teardown = km_tuner_teardown,
                             .write = km_tuner_write,
                             .evict = km_tuner_evict,
                             .wraps = "spmv"};

const km_kernel *const km_tuner_wrappers[] = {&cg, NULL};
