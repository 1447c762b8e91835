/* A row of results.csv, and the table of its columns. */
#pragma once

#include "base/memory.h"

#include <stdbool.h>

/* No text is NULL. A missing number is NaN. */
typedef struct km_row {
    const char *case_id, *workload, *input, *values, *plugin, *kernel, *precision, *cache, *options;
    const char *environment, *host, *device, *device_id;
    km_status status;
    const char *reason;
    double time_us, time_lo_us, time_hi_us, wall_us, rounds, samples;
    const char *flags;
    double setup_ms, memory_bytes;
    const char *detail;
    double error_ratio, gflops, gbytes_s, roofline, energy_j;
    const char *round_times_us, *round_setup_ms;
    const char **extras; /* a cell for each of the run's extra columns */
} km_row;

typedef enum { KM_TEXT_CELL, KM_NUMBER_CELL, KM_STATUS_CELL } km_cell_type;

typedef struct km_row_column {
    const char *name;
    size_t offset;
    km_cell_type type;
} km_row_column;

extern const km_row_column km_row_columns[];
extern const size_t km_row_column_count;

/* NULL if it is none of the fixed columns. */
const km_row_column *km_row_column_named(const char *name);
km_row km_row_empty(void);
/* The cell of a text or status column. */
const char *km_row_text(const km_row *row, const km_row_column *column);
double km_row_number(const km_row *row, const km_row_column *column);
/* Keeps `cell`. Returns false if it is not of the column's type. */
bool km_row_set(km_row *row, const km_row_column *column, const char *cell);

void km_row_write_header(FILE *file, km_strings extra_columns);
void km_row_write(FILE *file, const km_row *row, size_t extra_count);

/* A copy that has its own texts, and no extra cells. */
km_row km_row_copy(km_arena *arena, const km_row *row);

/* The case is due more rounds. */
#define KM_INTERRUPTED "interrupted"
/* The input failed for lack of scratch space, so a resumed run tries it again. */
#define KM_NO_SPACE "no_space"
/* The row was copied from another run. */
#define KM_CARRIED "carried"
bool km_row_has_flag(const km_row *row, const char *flag);

/* What a run has one row for, and what the rows of one input share. */
const char *km_case_key(km_arena *arena, const char *case_id, const char *environment);
const char *km_row_input_key(km_arena *arena, const km_row *row);

/* "plugin/kernel", followed by the options if there are any. */
const char *km_row_kernel_label(km_arena *arena, const km_row *row);

/* A cell that lists one number a round. */
typedef KM_LIST(double) km_numbers;
const char *km_numbers_text(km_arena *arena, km_numbers numbers);
km_numbers km_numbers_parse(km_arena *arena, const char *cell);
