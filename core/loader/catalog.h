/* The plugins of one environment, as plain data. */
#pragma once

#include "loader/plugin.h"

#include <stdbool.h>

typedef struct km_known_device {
    const char *kind, *name, *id;
    uint32_t index;   /* among the plugin's devices */
    uint32_t ordinal; /* among those of its kind */
} km_known_device;

typedef struct km_known_plugin {
    const char *name;
    const char *path;          /* "" if it was not built */
    const km_plugin *declared; /* without functions; never NULL */
    bool loaded;               /* else `declared` has at most its kernels' names */
    bool surveyed;             /* for its devices */
    km_status status;          /* KM_OK if it can run, or was not asked */
    const char *reason;
    const char *usual_kind; /* of device, for rows that have none */
    KM_LIST(km_known_device) devices;
    json_t *record; /* its part of run.json */
} km_known_plugin;

/* Starts zeroed. */
typedef struct km_catalog {
    KM_LIST(km_known_plugin) plugins;
} km_catalog;

/* The plugin files to try, first those that win a clash of names: `places`, which are folders or
 * files, then KMETER_PLUGIN_PATH, then kmeter's own folder. */
km_strings km_plugin_files(km_arena *arena, km_strings places);

/* NULL if there is none. */
km_known_plugin *km_catalog_find(const km_catalog *catalog, const char *name);
/* A plugin's entry, from its descriptor's JSON, which is NULL if it did not load. */
km_known_plugin km_known_plugin_new(km_arena *arena, const char *path, const json_t *descriptor);
void km_known_plugin_fail(km_arena *arena, km_known_plugin *plugin, km_status status,
                          const char *reason);
/* Takes the `devices` and `facts` of an inventory. */
void km_known_plugin_stock(km_arena *arena, km_known_plugin *plugin, json_t *inventory);
/* What the build's list says of the shipped plugin at that path, without loading it. */
bool km_find_listed(km_arena *arena, const char *path, km_known_plugin *plugin);
/* Adds what the build's list says of the plugins that ship with kmeter but did not load. */
void km_catalog_add_shipped(km_arena *arena, km_catalog *catalog);
bool km_is_shipped(km_arena *arena, const char *name);
void km_catalog_free(km_catalog *catalog);
