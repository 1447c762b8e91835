/* What one round of a case gives: its set-up, its samples, and what the meters read. */
#pragma once

#include "base/memory.h"

#include <stdbool.h>

typedef struct km_setup_result {
    double setup_ms, memory_bytes;
    double upload_ms, tune_ms; /* parts of the set-up, or 0 */
    const char *detail;
    bool tuned;
    double flops, bytes; /* of one iteration, by the workload's count */
    double passes;       /* of an iteration through its data */
    double vector_bytes; /* of the input and the output together */
    const char *flag;    /* the workload's, or "" */
} km_setup_result;

/* One timed batch of iterations. Its times are those of one iteration. */
typedef struct km_sample {
    double iterations, time_us, wall_us;
} km_sample;

typedef KM_LIST(km_sample) km_samples;

/* A number for the column of that name. */
typedef struct km_reading {
    const char *column;
    double value;
} km_reading;

typedef KM_LIST(km_reading) km_readings;

typedef struct km_round_result {
    km_samples samples;
    double control_us; /* the median time of a fixed loop between the samples */
    double error_ratio;
    km_strings flags;
    km_readings readings;
    km_strings notices; /* why readings are missing */
} km_round_result;

/* NaN if there is none for that column. */
double km_reading_of(km_readings readings, const char *column);
/* Replaces the column's reading if there is one. */
void km_set_reading(km_arena *arena, km_readings *readings, const char *column, double value);
