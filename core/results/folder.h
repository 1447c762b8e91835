/* Reads and writes a result folder whole. docs/results.md has its format. */
#pragma once

#include "model/run.h"

#define KM_RECORD_FILE "run.json"
#define KM_RESULTS_FILE "results.csv"
#define KM_SAMPLES_FILE "samples.csv"
/* Rows that are newer than results.csv, one for each round. A case's last row counts. */
#define KM_PENDING_FILE "pending.csv"

/* The caller frees `run`, also after a failure. */
km_status km_run_read(const char *folder, km_run *run, km_error *error);
/* The same for several at once, into as many `runs`. The first failure in their order counts. */
km_status km_runs_read(km_strings folders, km_run *runs, km_error *error);
/* Reads the rows from the text of a results.csv, which ends in a NUL and is cut up in place. */
km_status km_run_parse_rows(km_run *run, const char *name, char *text, size_t length,
                            km_error *error);

/* A name under results/ that is not taken. */
const char *km_dated_folder(km_arena *arena, const char *name);
/* Fails if the folder holds anything already. */
km_status km_run_check_new(const char *folder, km_error *error);
/* Replaces results.csv in a folder that exists, and removes the pending rows. */
km_status km_run_write_rows(const km_run *run, const char *folder, km_error *error);
/* Writes the record and the rows into a new folder. */
km_status km_run_write(const km_run *run, const char *folder, km_error *error);
