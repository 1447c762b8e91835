/* samples.csv, which is only ever streamed. */
#pragma once

#include "model/round.h"
#include "results/folder.h"

/* One round of one case. */
typedef struct km_round_samples {
    const char *case_id, *environment;
    size_t round;
    km_samples samples;
} km_round_samples;

void km_samples_write(FILE *file, const km_round_samples *round);

/* Writes a folder's samples.csv from those of the runs, without the samples that no row counts. */
km_status km_samples_gather(const km_run *runs, size_t count, const char *folder, km_error *error);
/* The same for a run's own folder. It needs no room if only the file's end must go. */
km_status km_samples_tidy(const km_run *run, km_error *error);
