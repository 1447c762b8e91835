/* One page that says what runs found. docs/report.md describes it. */
#pragma once

#include "results/run.h"

typedef struct km_report_request {
    const km_run *runs;
    size_t run_count;
    const char *baseline;  /* a glob of kernels, or NULL */
    double threshold;      /* the smallest difference that counts, as a share */
    km_strings conditions; /* that selected the rows */
    const char *path;
    const char *figure_folder; /* or NULL */
} km_report_request;

typedef struct km_report_outcome {
    size_t cases, figures;
    km_error trouble;                 /* why figures are missing, or "" */
    km_error lacking_font, leftovers; /* remarks on the figures' folder, or "" */
} km_report_outcome;

km_status km_write_report(const km_report_request *request, km_report_outcome *outcome,
                          km_error *error);
