/* fftw_fft: the fft workload in FFTW, on the same pinned threads as cpu_openmp. FFTW is under the
 * GPL, and so is this plugin once it is linked. */
#include "cpu/task.h"
#include "fft.h"

#include <fftw3.h>

/* Calls the function of that name in the task's precision. */
#define FFTW(task, name, ...)                                                                      \
    ((task)->precision->id == KM_F32 ? fftwf_##name(__VA_ARGS__) : fftw_##name(__VA_ARGS__))

static const double most_planning_s = 10;

static void run_on_team(void *(*work)(char *), char *jobs, size_t size, int count, void *unused)
{
    (void)unused;
#pragma omp parallel for
    for (int i = 0; i < count; i++)
        work(jobs + (size_t)i * size);
}

static km_status execute(km_cpu_task *task, km_error *error)
{
    (void)error;
    FFTW(task, execute, task->format);
    return KM_OK;
}

static void destroy(km_cpu_task *task)
{
    FFTW(task, destroy_plan, task->format);
}

/* Wisdom from an earlier case would hide this one's planning. */
static km_status plan(km_cpu_task *task, unsigned planner_flags, km_error *error)
{
    const km_fft *fft = task->request->problem->data;
    const fftw_iodim64 signal = {fft->points, 1, 1}, batch = {fft->batch, fft->points, fft->points};
    if (!FFTW(task, init_threads, ))
        return KM_FAIL(error, KM_ERROR, "FFTW cannot start its threads");
    FFTW(task, threads_set_callback, run_on_team, NULL);
    FFTW(task, plan_with_nthreads, task->threads);
    FFTW(task, set_timelimit, most_planning_s);
    FFTW(task, forget_wisdom, );
    task->format = task->precision->id == KM_F32
                       ? (void *)fftwf_plan_guru64_dft(1, &signal, 1, &batch, task->input,
                                                       task->output, FFTW_FORWARD, planner_flags)
                       : (void *)fftw_plan_guru64_dft(1, &signal, 1, &batch, task->input,
                                                      task->output, FFTW_FORWARD, planner_flags);
    task->call = execute;
    task->close = destroy;
    return task->format ? KM_OK : KM_FAIL(error, KM_UNSUPPORTED, "FFTW found no plan");
}

static km_status build_estimate(km_cpu_task *task, km_setup *setup, km_error *error)
{
    (void)setup;
    return plan(task, FFTW_ESTIMATE, error);
}

static km_status build_measure(km_cpu_task *task, km_setup *setup, km_error *error)
{
    KM_TRY(plan(task, FFTW_MEASURE, error));
    km_set_detail(setup, "plan of cost %.6g", FFTW(task, estimate_cost, task->format));
    return KM_OK;
}

static km_status describe(km_inventory *inventory, km_error *error)
{
    inventory->add_fact(inventory, "fftw", fftw_version);
    return km_cpu_describe(inventory, error);
}

static const km_kernel estimate =
    KM_CPU_KERNEL("fft", KM_FFT_VERSION, build_estimate, .name = "estimate",
                  .help = "the plan that FFTW guesses", .options = KM_OPTIONS(&km_threads_option));
static const km_kernel measure =
    KM_CPU_KERNEL("fft", KM_FFT_VERSION, build_measure, .name = "measure",
                  .help = "the fastest plan of a search, anew in each round",
                  .options = KM_OPTIONS(&km_threads_option));

KM_DEFINE_PLUGIN(.name = "fftw_fft", .help = "FFT in FFTW",
                 .kernels = (const km_kernel *const[]){&estimate, &measure, NULL},
                 .variables = KM_WORDS(KM_OPENMP_VARIABLES), .describe = describe,
                 .open = km_cpu_open)
