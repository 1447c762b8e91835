/* samples.csv, which is only ever streamed. */
#pragma once

#include "results/run.h"

/* One timed batch of iterations. Its times are those of one iteration. */
typedef struct km_sample {
    double iterations, time_us, wall_us;
} km_sample;

/* One round of one case. */
typedef struct km_round_samples {
    const char *case_id, *environment;
    size_t round;
    KM_LIST(km_sample) samples;
} km_round_samples;

void km_samples_write(FILE *file, const km_round_samples *round);

/* Makes a folder's samples.csv from those samples of the runs' own folders that went into the rows
 * that the runs have now. */
km_status km_samples_gather(const km_run *runs, size_t count, const char *folder, km_error *error);
/* The same for a run's own folder. It needs no room if only the file's end must go. */
km_status km_samples_tidy(const km_run *run, km_error *error);
