/* The built-in workloads. */
#include "workloads/workloads.h"

const km_workload *const km_builtin_workloads[] = {&km_spmv_workload, &km_stream_workload, NULL};
