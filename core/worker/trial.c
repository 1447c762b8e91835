/* One kernel, set up on one problem. */
#include "worker/trial.h"

#include "loader/plugin.h"
#include "os/clock.h"
#include "os/interrupt.h"

#include <math.h>
#include <stdlib.h>

enum { POISON = 0xff };

static km_status allocate_vectors(km_trial *trial, km_error *error)
{
    const km_problem *problem = &trial->problem;
    KM_TRY(km_memory_check((double)problem->input_bytes + (double)problem->output_bytes,
                           "a copy of the vectors", error));
    trial->input = km_alloc_array(problem->input_bytes, 1);
    trial->output = km_alloc_array(problem->output_bytes, 1);
    return trial->input && trial->output
               ? KM_OK
               : KM_FAIL(error, KM_OUT_OF_MEMORY, "no memory for a copy of the vectors");
}

static km_status time_setup(km_trial *trial, km_error *error)
{
    trial->setup = (km_setup){.size = sizeof(km_setup)};
    (void)km_was_suspended();
    const double start_s = km_now_s();
    const km_status status = trial->kernel->setup(&trial->task, &trial->setup, error);
    trial->setup_s = km_now_s() - start_s;
    return status;
}

km_status km_trial_set_up(km_trial *trial, const km_store *store, const char *precision,
                          km_error *error)
{
    trial->problem = (km_problem){
        .size = sizeof(km_problem), .precision = precision, .workload = trial->workload->name};
    KM_TRY(km_plugin_status(trial->workload->open(store, &trial->problem, error)));
    trial->opened = true;
    if (trial->problem.in_place && !trial->workload->fill_output)
        return KM_FAIL(error, KM_ERROR, "a workload with an in_place problem needs fill_output");
    KM_TRY(allocate_vectors(trial, error));
    trial->task.problem = &trial->problem;
    trial->least_iteration_s = INFINITY;
    km_status status = time_setup(trial, error);
    for (int i = 0; status == KM_OK && km_was_suspended() && i < KM_MOST_REPEATS; i++) {
        if (trial->setup.state)
            trial->kernel->teardown(trial->setup.state);
        status = time_setup(trial, error);
    }
    trial->setup.detail[sizeof trial->setup.detail - 1] = '\0';
    return km_plugin_status(status);
}

void km_trial_tear_down(km_trial *trial)
{
    if (trial->setup.state)
        trial->kernel->teardown(trial->setup.state);
    if (trial->opened && trial->workload->close)
        trial->workload->close(&trial->problem);
    free(trial->input);
    free(trial->output);
    *trial = (km_trial){0};
}

km_status km_trial_write_input(km_trial *trial, uint32_t number, km_error *error)
{
    trial->loaded = number;
    trial->workload->fill(&trial->problem, number, trial->input);
    return km_plugin_status(
        trial->kernel->write(trial->setup.state, KM_INPUT, trial->input, error));
}

km_status km_trial_poison(km_trial *trial, km_error *error)
{
    if (trial->problem.in_place)
        trial->workload->fill_output(&trial->problem, trial->loaded, trial->output);
    else
        memset(trial->output, POISON, trial->problem.output_bytes);
    trial->problem.updates = 0;
    return km_plugin_status(
        trial->kernel->write(trial->setup.state, KM_OUTPUT, trial->output, error));
}

km_status km_trial_load(km_trial *trial, uint32_t number, km_error *error)
{
    const double start_s = km_now_s();
    KM_TRY(km_trial_write_input(trial, number, error));
    KM_TRY(km_trial_poison(trial, error));
    trial->loading_s = km_now_s() - start_s;
    return KM_OK;
}

static km_status time_batch(km_trial *trial, uint64_t iterations, km_batch *batch, km_error *error)
{
    km_timing timing = {.size = sizeof timing, .device_ns = -1};
    (void)km_was_suspended();
    const uint64_t start_ns = km_now_ns();
    const km_status status = trial->kernel->run(trial->setup.state, iterations, &timing, error);
    *batch =
        (km_batch){iterations, 1e-9 * (double)(km_now_ns() - start_ns), 1e-9 * timing.device_ns};
    trial->problem.updates = (uint32_t)KM_MIN(trial->problem.updates + iterations, UINT32_MAX);
    if (status == KM_OK && !isfinite(timing.device_ns))
        return KM_FAIL(error, KM_WRONG, "the device time is not a finite number");
    return km_plugin_status(status);
}

/* A device's clock has a coarse step and is not checked yet, so the least time is the host's. */
km_status km_trial_run(km_trial *trial, uint64_t iterations, km_batch *batch, km_error *error)
{
    KM_TRY(time_batch(trial, iterations, batch, error));
    for (int i = 0; km_was_suspended() && i < KM_MOST_REPEATS; i++)
        KM_TRY(time_batch(trial, iterations, batch, error));
    trial->has_device_clock = batch->device_s >= 0;
    trial->least_iteration_s = fmin(trial->least_iteration_s, batch->wall_s / (double)iterations);
    return KM_OK;
}

km_status km_trial_judge(km_trial *trial, uint32_t number, km_error *error)
{
    const double start_s = km_now_s();
    double ratio = 0;
    KM_TRY(km_plugin_status(trial->kernel->verify(trial->setup.state, trial->output, error)));
    const km_status status =
        trial->workload->judge(&trial->problem, number, trial->output, &ratio, error);
    trial->judging_s = km_now_s() - start_s;
    trial->error_ratio = fmax(trial->error_ratio, ratio);
    return km_plugin_status(status);
}
