/* Loads a plugin into this process, which must be a worker. */
#pragma once

#include "loader/descriptor.h"

/* Gives a checked, widened descriptor that lives in the arena. */
km_status km_plugin_load(km_arena *arena, const char *path, const km_plugin **plugin,
                         km_error *error);
/* Whether a widened descriptor has all that the interface asks for. */
km_status km_plugin_validate(km_arena *arena, const km_plugin *plugin, km_error *error);

/* NULL if there is none. */
const km_kernel *km_plugin_kernel(const km_plugin *plugin, const char *workload, const char *name);
const km_workload *km_workload_named(const km_workload *const *workloads, const char *name);

/* A plugin's status as one of those that a plugin may give. */
km_status km_plugin_status(km_status status);
