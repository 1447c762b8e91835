/* A result folder: writing one, and reading it back. */
#pragma once

#include "base/json.h"
#include "results/row.h"

enum { KM_FORMAT_VERSION = 1 };

/* One timed batch of iterations. Its times are those of one iteration. */
typedef struct km_sample {
    double iterations, time_us, wall_us;
} km_sample;

typedef struct km_run_writer {
    const char *folder;
    FILE *results, *samples, *log;
    size_t extra_count;
} km_run_writer;

/* A name under results/ that is not taken. */
const char *km_dated_folder(km_arena *arena, const char *name);
/* Fails if the folder holds anything already. */
km_status km_run_check_new(const char *folder, km_error *error);
km_status km_run_create(km_run_writer *writer, const char *folder, km_strings extra_columns,
                        km_error *error);
void km_run_add_row(km_run_writer *writer, const km_row *row);
void km_run_add_sample(km_run_writer *writer, const char *case_id, const char *environment,
                       size_t round, size_t index, km_sample sample);
/* Keeps what a worker printed, in worker.log. */
void km_run_add_log(km_run_writer *writer, const char *heading, const char *printed);
/* Brings what was added to disk, and replaces run.json. */
km_status km_run_save(km_run_writer *writer, const json_t *record, km_error *error);
void km_run_close(km_run_writer *writer);

typedef struct km_run {
    const char *folder;
    json_t *record; /* run.json */
    km_strings extra_columns;
    KM_LIST(km_row) rows;
    km_arena arena;
} km_run;

/* The caller frees `run`, also after a failure. */
km_status km_run_read(const char *folder, km_run *run, km_error *error);
/* Reads the rows from the text of a results.csv, which ends in a NUL and is cut up in place. */
km_status km_run_parse_rows(km_run *run, const char *name, char *text, size_t length,
                            km_error *error);
void km_run_free(km_run *run);
/* A row's cell in an extra column; "" if the run has no such column. */
const char *km_run_extra(const km_run *run, const km_row *row, const char *name);
