/* The plugin interface's descriptors as tables, which drive their copying and their JSON. */
#pragma once

#include "base/schema.h"

#include <kmeter/plugin.h>
#include <kmeter/workload.h>

/* These have a descriptor's data. One that is read back has NULL for its functions. */
extern const km_schema km_plugin_schema, km_kernel_schema, km_workload_schema;

/* A deep copy in which every struct has the size that this kmeter knows, and no help is NULL. */
const km_plugin *km_plugin_widen(km_arena *arena, const km_plugin *plugin);
km_kernel *km_kernel_widen(km_arena *arena, const km_kernel *kernel);
