/* One kernel, set up on one problem: the steps from which a measurement is made. */
#pragma once

#include "base/error.h"
#include "meters/sensors.h"

#include <kmeter/plugin.h>
#include <kmeter/workload.h>
#include <stdbool.h>

/* Starts zeroed, but for the kernel, the workload, the task and the sensors. */
typedef struct km_trial {
    const km_kernel *kernel;
    const km_workload *workload;
    km_case task;
    km_device_sensors sensors;
    km_problem problem;
    bool opened;
    km_setup setup;
    double setup_s;
    void *input, *output;
    double error_ratio;      /* the worst so far */
    double shortest_batch_s; /* of the warm samples, or 0 */
} km_trial;

/* One call of run(). */
typedef struct km_batch {
    uint64_t iterations;
    double wall_s;
    double device_s; /* negative without a device clock */
} km_batch;

km_status km_trial_set_up(km_trial *trial, const km_store *store, const char *precision,
                          km_error *error);
/* Also after a failed set-up. */
void km_trial_tear_down(km_trial *trial);

/* Writes the input vector of that number, and poisons the output. */
km_status km_trial_load(km_trial *trial, uint32_t number, km_error *error);
km_status km_trial_run(km_trial *trial, uint64_t iterations, km_batch *batch, km_error *error);
km_status km_trial_judge(km_trial *trial, uint32_t number, km_error *error);
