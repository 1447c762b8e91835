/* The built-in workloads, and the sources that any workload can take its inputs from. */
#pragma once

#include "sources/source.h"

/* The list ends in NULL. Each has what its source adds. */
const km_workload *const *km_builtin_workloads(void);
/* As their files declare them. */
extern const km_workload km_spmv_workload, km_spmm_workload, km_cg_workload, km_stream_workload,
    km_nbody_workload, km_transfer_workload, km_launch_workload, km_fma_workload,
    km_command_workload;

/* An input on which a workload that measures bandwidth moves so many bytes, in its default
 * precision. NULL if it has no inputs of any size. */
const char *km_bandwidth_input(km_arena *arena, const km_workload *workload, int64_t bytes);

/* NULL if the workload names none, or one that this kmeter does not have. */
const km_source *km_source_of(const km_workload *workload);
/* NULL if it has none. */
const km_collection *km_collection_of(const km_workload *workload);
/* Replaces each workload of a list by a copy with what its source adds. Fails if there is no such
 * source. */
km_status km_add_sources(km_arena *arena, const km_workload *const **workloads, km_error *error);
