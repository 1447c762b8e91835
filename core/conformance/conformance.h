/* The suite that every kernel passes: its workload's awkward inputs, in every precision, on every
 * device, with each combination of the values that its options list for checking. */
#pragma once

#include "runner/campaign.h"

typedef struct km_conformance_request {
    const char *path;     /* of the plugin */
    km_strings kernels;   /* globs of their names; none means all */
    km_strings overrides; /* KEY=VALUE, as for a run */
    km_observer observer; /* gets a row for each case */
} km_conformance_request;

/* Fails only if the suite could not run. */
km_status km_conformance_run(const km_conformance_request *request, km_error *error);
