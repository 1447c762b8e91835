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
    uint32_t loaded;         /* the number of the input that was written last */
    double error_ratio;      /* the worst so far */
    double shortest_batch_s; /* of the warm samples, or 0 */
    /* The least time of an iteration in any batch, and of one by itself on a new input. */
    double least_iteration_s, lone_s;
    double loading_s, judging_s; /* what these took last */
    bool names_devices, has_device_clock;
} km_trial;

/* One call of run(). */
typedef struct km_batch {
    uint64_t iterations;
    double wall_s;
    double device_s; /* negative without a device clock */
} km_batch;

/* By the device's clock, if there is one. */
static inline double km_batch_s(km_batch batch)
{
    return batch.device_s >= 0 ? batch.device_s : batch.wall_s;
}

/* This and km_trial_run() start again if the process was suspended meanwhile. */
km_status km_trial_set_up(km_trial *trial, const km_store *store, const char *precision,
                          km_error *error);
/* Also after a failed set-up. */
void km_trial_tear_down(km_trial *trial);

km_status km_trial_write_input(km_trial *trial, uint32_t number, km_error *error);
/* Fills the output with NaN, or with what an in-place problem starts from. */
km_status km_trial_poison(km_trial *trial, km_error *error);
/* Does both. */
km_status km_trial_load(km_trial *trial, uint32_t number, km_error *error);
km_status km_trial_run(km_trial *trial, uint64_t iterations, km_batch *batch, km_error *error);
km_status km_trial_judge(km_trial *trial, uint32_t number, km_error *error);
