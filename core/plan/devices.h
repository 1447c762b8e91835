/* Picks a plugin's devices by the `devices` key. */
#pragma once

#include "base/node.h"
#include "model/environment.h"

typedef KM_LIST(const km_device_record *) km_selected_devices;

/* Without selectors, the first of each model. */
km_selected_devices km_select_devices(km_arena *arena, const km_plugin_record *plugin,
                                      km_nodes selectors);
