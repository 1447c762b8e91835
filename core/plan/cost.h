/* Guesses what a plan will take, before anything is read or run. */
#pragma once

#include "plan/plan.h"

/* A batch takes no more inputs once their stores have this size. */
#define KM_BATCH_BYTES 4e9

/* The bytes of an iteration on each input. A collection's index is used if it is here or
 * `may_download`. */
double *km_estimate_input_bytes(km_arena *arena, km_plan *plan, bool may_download);
/* In seconds on a nominal machine. */
double km_input_cost(const km_planned_input *input, double bytes);

/* Each pair is for a quiet machine, and for one on which every case needs all its rounds and time.
 */
typedef struct km_forecast {
    double seconds[2], result_bytes[2];
    double cache_bytes, scratch_bytes, largest_bytes;
} km_forecast;

km_forecast km_forecast_plan(km_arena *arena, km_plan *plan);
