/* The sensors of one device: its plugin's, or else those that kmeter knows. */
#pragma once

#include "base/json.h"

#include <kmeter/plugin.h>
#include <kmeter/sensors.h>
#include <stdbool.h>

typedef struct km_gauge {
    km_sensors own; /* zeroed if the plugin has none */
    uint32_t index;
    void *card; /* NVML's */
    bool is_cpu;
} km_gauge;

km_gauge km_gauge_for(const km_plugin *plugin, uint32_t index, const char *id);
/* Adds to a device of an inventory: NVML's facts, and under `energy` its counter or why there is
 * none. */
void km_gauge_describe(const km_plugin *plugin, uint32_t index, json_t *device);
/* Appends a flag for each thing that ails the device now. */
void km_gauge_add_flags(const km_gauge *gauge, json_t *flags);
km_status km_gauge_energy(const km_gauge *gauge, double *joules, km_error *error);
