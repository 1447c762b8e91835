/* The host's processors, and a team of OpenMP threads pinned to those that we may use. */
#pragma once

#include "support.h"

typedef enum { KM_PORTABLE, KM_AVX2, KM_AVX512 } km_isa;

extern const km_option km_threads_option;
extern const char *const km_isa_names[];
#define KM_OPENMP_VARIABLES "OMP_*", "GOMP_*", "KMP_*", "HWLOC_*"

km_status km_cpu_describe(km_inventory *inventory, km_error *error);
/* A km_plugin.open: reads the topology, and starts the default team. */
km_status km_cpu_open(uint32_t index, void **device, km_error *error);
km_isa km_best_isa(void);
/* The bytes of one core's own largest cache. */
int64_t km_private_cache_bytes(const km_case *task);

/* Makes every later parallel region use the case's `threads`, each on a CPU of its own. */
km_status km_team_pin(const km_case *task, int *threads, km_error *error);
/* Has the team read more than its caches hold. */
km_status km_team_evict(const km_case *task, km_error *error);
