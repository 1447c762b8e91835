/* What a report is asked to show. */
#pragma once

#include "model/run.h"

typedef struct km_report_request {
    const km_run *runs;
    size_t run_count;
    const char *baseline;  /* a glob of kernels, or NULL */
    double threshold;      /* the smallest difference that counts, as a share */
    km_strings conditions; /* that selected the rows */
    const char *path;
    const char *figure_folder; /* or NULL */
} km_report_request;
