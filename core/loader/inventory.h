/* Asks a loaded plugin what it finds on this machine. */
#pragma once

#include "model/environment.h"

#include <kmeter/plugin.h>

/* Sets the record's `devices` and `facts`, as far as the plugin gets before any failure. */
km_status km_take_inventory(km_arena *arena, const km_plugin *plugin, km_plugin_record *record,
                            km_error *error);
