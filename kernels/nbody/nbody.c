/* The nbody kernels of CUDA, OpenCL and GLSL. */
#include "nbody/kernels.h"

#include <kmeter/nbody.h>

enum { TARGETS = 4, CHUNK = 16 }; /* as in nbody.cl and nbody.comp */
/* Starting a group, and passing its sums through memory, cost about as much as GROUP_COST sources.
 */
enum { GROUP_COST = 32, MOST_SPLITS = 256 };

static km_gpu_argument upload_constants(km_gpu_task *task, const km_nbody *system)
{
    const double exact[] = {system->field[0], system->field[1], system->field[2], system->step,
                            system->softening};
    enum { COUNT = sizeof exact / sizeof *exact };
    union {
        float f32[COUNT];
        double f64[COUNT];
    } rounded;
    for (int i = 0; i < COUNT; i++)
        km_put(task->precision, &rounded, i, exact[i]);
    return KM_UPLOAD_VALUES(task, &rounded, COUNT);
}

static km_status check_loop(const km_gpu *gpu, int64_t turns, km_error *error)
{
    return !gpu->longest_loop || turns <= gpu->longest_loop
               ? KM_OK
               : KM_FAIL(error, KM_UNSUPPORTED,
                         "this driver cuts off a shader's loops after %lld turns",
                         (long long)gpu->longest_loop);
}

static km_status build_naive(km_gpu_task *task, km_error *error)
{
    const km_nbody *system = task->request->problem->data;
    KM_TRY(check_loop(task->gpu, system->bodies + 1, error));
    return km_gpu_add_launch(
        task, (km_gpu_launch){"nbody", "nbody_naive", km_gpu_groups_for(task, system->bodies),
                              KM_ARGUMENTS(KM_INT(system->bodies), upload_constants(task, system),
                                           task->input, task->output)});
}

/* How many source bodies each group takes, so that the busiest compute unit ends soonest. The 0.2
 * penalises few, long groups, whose barriers a unit cannot hide. */
static int64_t choose_span(const km_gpu *gpu, int64_t bodies, int64_t blocks)
{
    int64_t best = CHUNK;
    double least_cost = 1e300;
    for (int64_t splits = 1; splits <= MOST_SPLITS; splits++) {
        const int64_t span = km_round_up(km_divide_up(bodies, splits), CHUNK);
        const double turns = (double)km_divide_up(blocks * km_divide_up(bodies, span), gpu->units),
                     cost = (turns + 0.2) * (double)(span + GROUP_COST);
        if (cost < least_cost &&
            (!gpu->longest_loop || 2 * span <= gpu->longest_loop || splits == MOST_SPLITS)) {
            least_cost = cost;
            best = span;
        }
    }
    return best;
}

static km_status build_tuned(km_gpu_task *task, km_error *error)
{
    const km_nbody *system = task->request->problem->data;
    const int64_t bodies = system->bodies,
                  blocks = km_gpu_groups_for(task, km_divide_up(bodies, TARGETS)),
                  span = choose_span(task->gpu, bodies, blocks),
                  splits = km_divide_up(bodies, span);
    KM_TRY(check_loop(task->gpu, 2 * span, error));
    if (splits * bodies > INT32_MAX)
        return KM_FAIL(error, KM_UNSUPPORTED,
                       "so many bodies are beyond this kernel's 32-bit offsets");
    const km_gpu_argument constants = upload_constants(task, system),
                          fields = KM_UPLOAD_VALUES(task, NULL, 4 * splits * bodies);
    km_set_detail(task->setup, "splits=%lld", (long long)splits);
    (void)km_gpu_add_launch(task,
                            (km_gpu_launch){"nbody", "nbody_fields", blocks * splits,
                                            KM_ARGUMENTS(KM_INT(bodies), constants, task->input,
                                                         fields, KM_INT(splits), KM_INT(span))});
    return km_gpu_add_launch(task,
                             (km_gpu_launch){"nbody", "nbody_push", km_gpu_groups_for(task, bodies),
                                             KM_ARGUMENTS(KM_INT(bodies), constants, task->input,
                                                          task->output, KM_INT(splits), fields)});
}

const km_kernel km_gpu_nbody_naive =
    KM_GPU_KERNEL("nbody", KM_NBODY_VERSION, build_naive, .name = "naive",
                  .help = "a thread a body, with a square root and a division");
const km_kernel km_gpu_nbody_tuned =
    KM_GPU_KERNEL("nbody", KM_NBODY_VERSION, build_tuned, .name = "tuned",
                  .help = "four bodies a thread, and tiles of sources in local memory");
