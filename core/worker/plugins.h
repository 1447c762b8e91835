/* The plugins that a worker has loaded, and the devices that it has started. */
#pragma once

#include "base/dictionary.h"
#include "loader/plugin.h"
#include "machine/machine.h"

struct km_loaded_plugin {
    const char *path;
    const km_plugin *plugin;
};

struct km_started_device {
    const km_plugin *plugin;
    uint32_t index;
    void *handle;
};

/* Starts zeroed. Nothing in it is ever unloaded or closed. */
typedef struct km_loaded_plugins {
    km_arena arena;
    KM_LIST(struct km_loaded_plugin) plugins;
    KM_LIST(struct km_started_device) devices;
    km_libraries libraries; /* of this process, in the order in which they were found */
} km_loaded_plugins;

/* Each does its work the first time only. */
km_status km_get_plugin(km_loaded_plugins *loaded, const char *path, const km_plugin **plugin,
                        km_error *error);
km_status km_get_device(km_loaded_plugins *loaded, const km_plugin *plugin, uint32_t index,
                        void **handle, km_error *error);
/* A built-in workload if `provider` is "", else one of the plugin at that path. */
km_status km_get_workload(km_loaded_plugins *loaded, const char *provider, const char *name,
                          const km_workload **workload, km_error *error);
