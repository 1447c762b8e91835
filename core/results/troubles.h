/* Rows that are not ok, grouped by their cause. */
#pragma once

#include "results/row.h"

struct km_trouble {
    const char *key, *plugin, *reason, *example;
    km_status status;
    km_strings kernels;
    size_t count;
    bool reasons_differ;
};

/* Starts zeroed. */
typedef struct km_troubles {
    KM_LIST(struct km_trouble) groups;
} km_troubles;

void km_troubles_add(km_arena *arena, km_troubles *troubles, const km_row *row);
