/* What code that was called may have left running in this process. */
#pragma once

#include <stdbool.h>

typedef struct km_activity {
    int threads, running_threads; /* the caller's among them */
    bool has_children;
} km_activity;

/* From now on, this process's orphaned descendants become its children. */
void km_adopt_orphans(void);
km_activity km_activity_now(void);
