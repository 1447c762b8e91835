/* A run in memory: its record and its rows. */
#pragma once

#include "model/record.h"
#include "model/row.h"

typedef struct km_run {
    const char *folder;
    km_run_record record;
    km_strings extra_columns;
    KM_LIST(km_row) rows;
    bool filtered; /* it lacks some rows that its folder has */
    km_arena arena;
} km_run;

void km_run_free(km_run *run);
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
void km_run_keep_latest(km_run *run);
