/* Conjugate gradients on CUDA and OpenCL. A step is the product and the two launches of km_cg.cl.
 */
#include "gpu/cg.h"

enum { DOTS = 4, DEPTH = 4 }; /* as in km_cg.cl */
enum { GROUPS_A_UNIT = 4, STEP_LAUNCHES = 2 };

struct solver {
    km_inner_product product;
    const km_gpu_task *inner;
    uint32_t steps;
    km_gpu_launch launches[STEP_LAUNCHES];
};

km_status km_gpu_set_up_inner_product(km_gpu_task *task, km_inner_product *product,
                                      const km_gpu_task **inner, km_error *error)
{
    const km_cg *problem = task->request->problem->data;
    KM_TRY(km_set_up_inner_product(task->request, problem->matrix, product, task->setup, error));
    *inner = product->state;
    return km_check_inner_kernel(product->kernel, &km_gpu_cg, error);
}

static km_status enqueue_steps(void *library, km_error *error)
{
    struct solver *solver = library;
    const km_gpu_task *inner = solver->inner;
    for (uint32_t step = 0; step < solver->steps; step++) {
        KM_TRY(km_gpu_enqueue(inner->gpu, inner->work, error));
        KM_TRY(km_gpu_enqueue(inner->gpu, (km_gpu_work){solver->launches, STEP_LAUNCHES}, error));
    }
    return KM_OK;
}

static void close_solver(void *library)
{
    struct solver *solver = library;
    for (int i = 0; i < STEP_LAUNCHES; i++)
        km_gpu_release(&solver->launches[i]);
    km_tear_down_inner_product(&solver->product);
    free(solver);
}

/* All launches of km_cg.cl have one shape and the same arguments. */
static km_gpu_launch launch_for(km_gpu_task *task, const km_gpu_task *inner)
{
    const km_cg *problem = task->request->problem->data;
    const km_setting *early = km_setting_named(task->request->settings, "early");
    const int64_t groups =
        KM_LESSER(km_gpu_groups_for(task, km_divide_up(problem->matrix->rows, DEPTH)),
                  (int64_t)task->gpu->units * GROUPS_A_UNIT);
    return (km_gpu_launch){
        "km_cg",
        "km_cg_start",
        groups,
        task->gpu->group,
        km_gpu_scratch(task, 2),
        .starts_early = !early || early->number != 0,
        .precision = task->precision,
        KM_ARGUMENTS(KM_INT(problem->matrix->rows), KM_INT(problem->residual_offset),
                     km_gpu_real_argument(task, problem->negligible), task->input, task->output,
                     inner->input, inner->output, KM_UPLOAD_VALUES(task, NULL, DOTS * groups))};
}

static km_status build(km_gpu_task *task, km_error *error)
{
    static const char *const names[STEP_LAUNCHES] = {"km_cg_dots", "km_cg_update"};
    const km_cg *problem = task->request->problem->data;
    if (problem->residual_offset > INT32_MAX / 2)
        return KM_FAIL(error, KM_UNSUPPORTED, "the vectors are beyond 32-bit indices");
    struct solver *solver = calloc(1, sizeof *solver);
    if (!solver)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "the host has no memory left");
    solver->steps = problem->steps;
    task->work.library = solver;
    task->work.enqueue = enqueue_steps;
    task->close_library = close_solver;
    KM_TRY(km_gpu_set_up_inner_product(task, &solver->product, &solver->inner, error));
    const km_gpu_launch start = launch_for(task, solver->inner);
    KM_TRY(km_gpu_add_launch(task, start));
    for (int i = 0; i < STEP_LAUNCHES; i++) {
        solver->launches[i] = start;
        solver->launches[i].name = names[i];
        KM_TRY(km_gpu_prepare(task->gpu, &solver->launches[i], error));
    }
    return KM_OK;
}

const km_kernel km_gpu_cg =
    KM_GPU_KERNEL_IN(km_both_precisions, NULL, "cg", KM_CG_VERSION, build, .wraps = "spmv");
