/* Rows that failed or were skipped, grouped by their cause. */
#pragma once

#include "model/row.h"

struct km_failure_group {
    const char *key, *plugin, *reason, *example;
    km_status status;
    km_strings kernels;
    size_t count;
    bool reasons_differ;
};

/* Starts zeroed. */
typedef struct km_failures {
    KM_LIST(struct km_failure_group) groups;
} km_failures;

void km_failures_add(km_arena *arena, km_failures *failures, const km_row *row);
