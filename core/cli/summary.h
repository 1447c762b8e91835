/* What a run found, for people. */
#pragma once

#include "results/run.h"

/* A table an input, then what failed and what was skipped. */
void km_print_summary(km_run *run);

struct km_trouble {
    const char *key, *plugin, *reason, *example;
    km_status status;
    km_strings kernels;
    size_t count;
    bool reasons_differ;
};

/* Rows that are not ok, grouped by their cause, in a few lines. Starts zeroed. */
typedef struct km_troubles {
    KM_LIST(struct km_trouble) groups;
} km_troubles;

void km_troubles_add(km_arena *arena, km_troubles *troubles, const km_row *row);
void km_troubles_print(km_arena *arena, const km_troubles *troubles, bool skips_too);
