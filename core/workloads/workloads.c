/* The built-in workloads. */
#include "workloads/workloads.h"

const km_workload *const km_builtin_workloads[] = {&km_spmv_workload,
                                                   &km_stream_workload,
                                                   &km_nbody_workload,
                                                   &km_transfer_workload,
                                                   &km_launch_workload,
                                                   &km_fma_workload,
                                                   NULL};
