/* A result folder, read whole into memory. docs/results.md has its format. */
#pragma once

#include "base/json.h"
#include "results/row.h"

enum { KM_FORMAT_VERSION = 1, KM_MOST_SHARDS = 10000 };

#define KM_RECORD_FILE "run.json"
#define KM_RESULTS_FILE "results.csv"
#define KM_SAMPLES_FILE "samples.csv"
/* Rows that are newer than results.csv, one for each round. A case's last row counts. */
#define KM_PENDING_FILE "pending.csv"

typedef struct km_run {
    const char *folder;
    json_t *record; /* run.json */
    km_strings extra_columns;
    KM_LIST(km_row) rows;
    bool thinned; /* of some rows that its folder has */
    km_arena arena;
} km_run;

/* The caller frees `run`, also after a failure. */
km_status km_run_read(const char *folder, km_run *run, km_error *error);
/* The same for several at once, into as many `runs`. The first failure in their order counts. */
km_status km_runs_read(km_strings folders, km_run *runs, km_error *error);
/* Reads the rows from the text of a results.csv, which ends in a NUL and is cut up in place. */
km_status km_run_parse_rows(km_run *run, const char *name, char *text, size_t length,
                            km_error *error);
void km_run_free(km_run *run);

bool km_run_is_complete(const km_run *run);
/* The entry of run.json's `limits` for a device, or NULL. */
json_t *km_limits_record(const json_t *record, const char *host, const char *device_id);
/* Its GFLOP/s in a precision, or without one its GB/s; NaN if that is not known. */
double km_limit_of(const json_t *entry, const char *precision);
/* A device's name without what an API adds to it. */
const char *km_physical_name(km_arena *arena, const json_t *record, const char *id,
                             const char *name);
const char *km_record_host(const json_t *record);
/* A row's cell in an extra column; "" if the run has no such column. */
const char *km_run_extra(const km_run *run, const km_row *row, const char *name);
/* A row's cell in any column as a number, or NaN. */
double km_run_number(const km_run *run, const km_row *row, const char *name);

/* Gives every row an empty cell in those of the columns that are new. */
void km_run_add_columns(km_run *run, km_strings names);
/* Appends the rows of `other`, which must outlive the run, and any columns that it has more. */
void km_run_append(km_run *run, const km_run *other);
/* Removes the rows for which `kept` is false. */
void km_run_keep(km_run *run, const bool *kept);
/* Keeps the last row of each case and environment, and brings the rows of an input together. */
void km_run_settle(km_run *run);

/* A name under results/ that is not taken. */
const char *km_dated_folder(km_arena *arena, const char *name);
/* Fails if the folder holds anything already. */
km_status km_run_check_new(const char *folder, km_error *error);
/* Each replaces its file in a folder that exists. The second also removes the pending rows. */
km_status km_run_write_record(const json_t *record, const char *folder, km_error *error);
km_status km_run_write_rows(const km_run *run, const char *folder, km_error *error);
/* Both, into a new folder. */
km_status km_run_write(const km_run *run, const char *folder, km_error *error);
