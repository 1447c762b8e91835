/* The plugin interface's descriptors as tables, which drive their copying and their JSON. */
#pragma once

#include "base/json.h"

#include <kmeter/plugin.h>
#include <kmeter/workload.h>

/* A deep copy in which every struct has the size that this kmeter knows, and no help is NULL. */
const km_plugin *km_plugin_widen(km_arena *arena, const km_plugin *plugin);
json_t *km_plugin_dump(const km_plugin *plugin);
json_t *km_workload_dump(const km_workload *workload);
/* The data of a dumped descriptor. Its functions are NULL. */
const km_plugin *km_plugin_undump(km_arena *arena, const json_t *json);
