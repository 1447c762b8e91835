/* The built-in workloads. */
#pragma once

#include <kmeter/workload.h>

/* Ends in NULL. */
extern const km_workload *const km_builtin_workloads[];

extern const km_workload km_spmv_workload, km_stream_workload, km_nbody_workload,
    km_transfer_workload, km_launch_workload, km_fma_workload;
