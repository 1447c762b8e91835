/* The table of the fixed columns of results.csv. Those that say which case a row is are the axes.
 *
 * The table drives the config's keys, case ids, the CSV, pairing, --by, --where and the docs check.
 * To add an axis or a column, add a member to KM_AXIS_MEMBERS or km_row, and a row in columns.c. */
#pragma once

#include "base/memory.h"

#include <stdbool.h>

#define KM_AXIS_MEMBERS                                                                            \
    const char *workload, *parameters, *input, *values, *reorder, *plugin, *kernel, *options,      \
        *precision, *cache, *dispatch, *environment, *host, *device, *device_id

/* A value on each axis. */
typedef struct km_coordinates {
    KM_AXIS_MEMBERS;
} km_coordinates;

/* What was measured of one case in one environment. No text is NULL. A missing number is NaN. */
typedef struct km_row {
    union { /* the axes, together or by their names */
        km_coordinates at;
        struct {
            KM_AXIS_MEMBERS;
        };
    };
    const char *case_id;
    km_status status;
    const char *reason;
    double time_us, time_lo_us, time_hi_us, wall_us, rounds, samples;
    const char *flags;
    double setup_ms, upload_ms, convert_ms, tune_ms, reorder_ms, memory_bytes;
    const char *detail;
    double error_ratio, gflops, gbytes_s, roofline, cache_roofline, energy_j;
    double dram_read_bytes, dram_write_bytes, l2_bytes, l2_hit_rate, occupancy, registers,
        warp_instructions;
    double cpu_cycles, cpu_instructions, cache_misses, cpu_time_us, page_faults;
    const char *round_times_us, *round_setup_ms, *round_best, *round_control_us, *round_exchange_us,
        *round_choices;
    const char *turns, *machine_id;
    const char **extras; /* a cell for each of the run's extra columns */
} km_row;

/* What an axis varies. A set of axes is a union of these. */
typedef enum {
    KM_NO_AXIS = 0,
    KM_WORKLOAD_AXES = 1, /* what is computed */
    KM_INPUT_AXES = 2,    /* from which input */
    KM_VARIANT_AXES = 4,  /* how that input is altered first */
    KM_KERNEL_AXES = 8,
    KM_SETTING_AXES = 16, /* how a kernel is run */
    KM_PLACE_AXES = 32,   /* in which software, on which host */
    KM_DEVICE_AXES = 64,
    KM_PREPARED_AXES = KM_WORKLOAD_AXES | KM_INPUT_AXES | KM_VARIANT_AXES,
    KM_ALL_AXES = 127
} km_axes;

typedef enum { KM_TEXT_CELL, KM_NUMBER_CELL, KM_STATUS_CELL } km_cell_type;

typedef struct km_row_column {
    const char *name;
    size_t offset; /* in km_row; for an axis, in km_coordinates too */
    km_cell_type type;
    km_axes axes;
    /* Came after release 1.0.0. It is written after that release's columns, and an axis enters a
     * case's id only where it is not at its default. */
    bool added;
    bool source_choices; /* `choices` has only the default, and the workload's source the others */
    /* For an axis whose values a config lists by name: the key, and the choices or else where
     * km_workload has them. The first choice is the default. */
    const char *key;
    const char *const *choices;
    size_t workload_choices;
    const char *varies_with; /* the other axes that --by lets differ along with this one */
    double counter_noise;    /* for a counter: a difference that means nothing; else 0 */
} km_row_column;

extern const struct km_row_columns {
    const km_row_column *items;
    size_t count;
} km_row_columns;

/* NULL if it is none of the fixed columns. */
const km_row_column *km_row_column_named(const char *name);

const char *km_axis_get(const km_coordinates *at, const km_row_column *axis);
void km_axis_set(km_coordinates *at, const km_row_column *axis, const char *value);
/* The value of a case that says nothing of the axis. */
const char *km_axis_default(const km_row_column *axis);
void km_axes_copy(km_coordinates *to, const km_coordinates *from, km_axes axes);
bool km_axes_equal(const km_coordinates *a, const km_coordinates *b, km_axes axes);
/* A text that two cases share if they agree on those axes. */
const char *km_axes_key(km_arena *arena, const km_coordinates *at, km_axes axes);
bool km_is_reordered(const km_coordinates *at);
/* What those of the axes that were added after 1.0.0 add to a case's id: "" at their defaults. */
const char *km_added_axes_key(km_arena *arena, const km_coordinates *at, km_axes axes);

/* "plugin/kernel", followed by the options if there are any. */
const char *km_kernel_label(km_arena *arena, const km_coordinates *at);
/* The precision, then the other settings that are not the default, the parameters and any
 * reordering: "f64 cold k=8 reorder=rcm". */
const char *km_setting_label(km_arena *arena, const km_coordinates *at);
/* True if the pattern names the kernel, or matches its label with the options. */
bool km_names_labelled_kernel(km_arena *arena, const char *pattern, const km_coordinates *at);
