/* What a run records of a software stack: its variables, plugins, devices and libraries. */
#pragma once

#include "base/dictionary.h"

/* Whether a meter works on a device: from which source, or why not. */
typedef struct km_meter_record {
    const char *name;
    km_status status;
    const char *reason, *source;
} km_meter_record;

typedef struct km_device_record {
    const char *kind, *name, *id;
    km_dictionary facts;
    double cache_bytes; /* NaN if it is not known */
    KM_LIST(km_meter_record) meters;
} km_device_record;

typedef KM_LIST(km_device_record) km_device_records;

typedef struct km_plugin_record {
    const char *name;
    const char *path; /* "" if it was not built */
    km_status status; /* KM_OK if it can run, or was not asked */
    const char *reason, *abi, *compiler, *flags;
    km_strings variables; /* globs of those that steer it */
    km_strings workloads; /* that it brings */
    km_dictionary facts;
    km_device_records devices;
    km_dictionary libraries; /* the build id of each path that its workers loaded */
} km_plugin_record;

typedef struct km_environment_record {
    const char *name;
    km_dictionary variables;
    KM_LIST(km_plugin_record) plugins;
} km_environment_record;

typedef KM_LIST(km_environment_record) km_environment_records;

/* Each gives NULL if there is none, or if its owner is NULL. */
km_environment_record *km_find_environment(km_environment_records environments, const char *name);
km_plugin_record *km_find_plugin(const km_environment_record *environment, const char *name);
const km_device_record *km_find_device(const km_plugin_record *plugin, const char *id,
                                       const char *name);

/* A device's number among the plugin's devices, and among those of its kind. */
uint32_t km_device_index(const km_plugin_record *plugin, const km_device_record *device);
uint32_t km_device_ordinal(const km_plugin_record *plugin, const km_device_record *device);
/* That of the plugin's own file, or "". */
const char *km_plugin_build_id(const km_plugin_record *plugin);
/* The globs of the variables that steer any of its plugins. */
km_strings km_steering_patterns(km_arena *arena, const km_environment_record *environment);
