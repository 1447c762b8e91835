/* One page that says what runs found. docs/report.md describes it. */
#pragma once

#include "report/request.h"

typedef struct km_report_outcome {
    size_t cases, figures;
    km_error trouble;   /* why figures are missing, or "" */
    km_error leftovers; /* a remark on older figures in the folder, or "" */
} km_report_outcome;

km_status km_write_report(const km_report_request *request, km_report_outcome *outcome,
                          km_error *error);
