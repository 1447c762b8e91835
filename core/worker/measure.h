/* Measures one round of a case that is set up. */
#pragma once

#include "protocol/protocol.h"
#include "worker/trial.h"

/* Starts zeroed, but for the first three. */
typedef struct km_measurement {
    km_arena *arena;
    km_trial *trial;
    km_measure_request request;
    km_batch batch; /* the last of the warm-up, which has as many iterations as a sample */
    double deadline_s, busy_s;
    km_round_result result;
} km_measurement;

/* Times the kernel and judges it. */
km_status km_measure(km_measurement *measurement, km_error *error);
