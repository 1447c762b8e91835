/* Adds the kernels that a plugin's own kernels bring with them: their km_kernel.wrappers. */
#pragma once

#include "base/memory.h"

#include <kmeter/plugin.h>

/* A copy of a valid plugin, with those kernels after its own. */
const km_plugin *km_add_wrappers(km_arena *arena, const km_plugin *plugin);
