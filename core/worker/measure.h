/* Measures one round of a case that is set up. */
#pragma once

#include "protocol/protocol.h"
#include "worker/trial.h"

/* Starts zeroed, but for the first two. */
typedef struct km_measurement {
    km_trial *trial;
    km_measure_request request;
    km_batch batch; /* the last of the warm-up, which has as many iterations as a sample */
    double deadline_s, busy_s;
    double sampled_s; /* all time in samples */
    KM_LIST(double) controls_us;
    km_arena arena;
    km_round_result result;
} km_measurement;

/* Times the kernel and judges it. */
km_status km_measure(km_measurement *measurement, km_error *error);

/* The same in parts, between which other processes run. Each sets `busy_s`. */
km_status km_measure_begin(km_measurement *measurement, km_error *error);
km_status km_measure_slice(km_measurement *measurement, uint64_t iterations, km_error *error);
km_status km_measure_finish(km_measurement *measurement, km_error *error);
