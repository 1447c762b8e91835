/* The plugins of one environment, as plain data. */
#include "loader/catalog.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "base/version.h"

#include <stdlib.h>

static const char shipped_list[] = "shipped.json";

static const char *own_folder(km_arena *arena)
{
    const char *program_folder = km_path_folder(arena, km_path_self(arena));
    const char *in_build = km_path(arena, program_folder, "plugins");
    return km_exists(km_path(arena, in_build, shipped_list))
               ? in_build
               : km_path(arena, program_folder, km_installed_plugins);
}

static void add_files(km_arena *arena, const char *place, km_strings *files)
{
    place = km_path_real(arena, place);
    const km_strings found = km_glob(arena, place, "*.so");
    KM_EACH(path, found)
        km_add_once(arena, files, km_path_real(arena, *path));
    if (km_exists(place) && !km_is_folder(place))
        km_add_once(arena, files, place);
}

km_strings km_plugin_files(km_arena *arena, km_strings places)
{
    const char *variable = getenv("KMETER_PLUGIN_PATH");
    const km_strings listed = km_split(arena, variable ? variable : "", ":");
    km_strings files = {0};
    KM_EACH(place, places)
        add_files(arena, *place, &files);
    KM_EACH(place, listed)
        add_files(arena, *place, &files);
    add_files(arena, own_folder(arena), &files);
    return files;
}

km_known_plugin *km_catalog_find(const km_catalog *catalog, const char *name)
{
    KM_EACH(plugin, catalog->plugins)
        if (km_equal(plugin->name, name))
            return plugin;
    return NULL;
}

km_known_plugin km_known_plugin_new(km_arena *arena, const char *path, const json_t *descriptor)
{
    const char *file = km_path_name(path);
    km_known_plugin plugin = {.path = path,
                              .declared = km_plugin_undump(arena, descriptor),
                              .loaded = descriptor != NULL,
                              .reason = "",
                              .usual_kind = "cpu",
                              .record = json_object()};
    plugin.name = plugin.declared->name
                      ? plugin.declared->name
                      : km_copy_n(arena, file, strlen(file) - (km_ends_with(file, ".so") ? 3 : 0));
    km_json_set_text(plugin.record, "path", path);
    km_json_set_text(plugin.record, "status", km_status_name(KM_OK));
    km_json_set_text(plugin.record, "abi", km_json_get(descriptor, "abi"));
    km_json_set_text(plugin.record, "compiler", plugin.declared->compiler);
    km_json_set_text(plugin.record, "flags", plugin.declared->flags);
    km_json_set(plugin.record, "variables",
                km_json_strings(km_strings_of(plugin.declared->variables)));
    km_strings workloads = {0};
    KM_EACH_LISTED(workload, plugin.declared->workloads)
        KM_APPEND(arena, workloads, (*workload)->name);
    km_json_set(plugin.record, "workloads", km_json_strings(workloads));
    return plugin;
}

void km_known_plugin_fail(km_arena *arena, km_known_plugin *plugin, km_status status,
                          const char *reason)
{
    plugin->status = status;
    plugin->reason = km_copy(arena, reason);
    km_json_set_text(plugin->record, "status", km_status_name(status));
    km_json_set_text(plugin->record, "reason", reason);
}

void km_known_plugin_stock(km_arena *arena, km_known_plugin *plugin, json_t *inventory)
{
    json_t *devices = json_object_get(inventory, "devices"), *device = NULL;
    json_object_set(plugin->record, "facts", json_object_get(inventory, "facts"));
    json_object_set(plugin->record, "devices", devices);
    size_t index = 0;
    json_array_foreach(devices, index, device) {
        km_known_device known = {km_copy(arena, km_json_get(device, "kind")),
                                 km_copy(arena, km_json_get(device, "name")),
                                 km_copy(arena, km_json_get(device, "id")), (uint32_t)index, 0};
        KM_EACH(earlier, plugin->devices)
            known.ordinal += km_equal(earlier->kind, known.kind);
        KM_APPEND(arena, plugin->devices, known);
    }
}

static km_known_plugin listed_plugin(km_arena *arena, const char *path, const json_t *entry)
{
    km_known_plugin plugin = km_known_plugin_new(arena, path, entry);
    plugin.loaded = false;
    return plugin;
}

bool km_find_listed(km_arena *arena, const char *path, km_known_plugin *plugin)
{
    const char *folder = km_path_real(arena, own_folder(arena));
    json_t *list = json_load_file(km_path(arena, folder, shipped_list), 0, NULL), *entry = NULL;
    size_t index = 0;
    bool found = false;
    json_array_foreach(list, index, entry)
        if (km_equal(path, km_format(arena, "%s/%s.so", folder, km_json_get(entry, "name")))) {
            *plugin = listed_plugin(arena, path, entry);
            found = true;
        }
    json_decref(list);
    return found;
}

static void add_shipped(km_arena *arena, km_catalog *catalog, const json_t *entry)
{
    km_known_plugin *plugin = km_catalog_find(catalog, km_json_get(entry, "name"));
    if (!plugin) {
        const char *missing = km_json_get(entry, "missing");
        plugin = KM_PUSH(arena, catalog->plugins);
        *plugin = listed_plugin(arena, "", entry);
        km_known_plugin_fail(arena, plugin, KM_UNAVAILABLE,
                             *missing ? missing
                                      : "its file is missing from kmeter's plugin folder");
    } else if (!plugin->loaded) {
        plugin->declared = km_plugin_undump(arena, entry);
    }
    plugin->usual_kind = km_copy(arena, km_json_get(entry, "device"));
}

void km_catalog_add_shipped(km_arena *arena, km_catalog *catalog)
{
    json_t *list = json_load_file(km_path(arena, own_folder(arena), shipped_list), 0, NULL);
    for (size_t i = 0; i < json_array_size(list); i++)
        add_shipped(arena, catalog, json_array_get(list, i));
    json_decref(list);
}

bool km_is_shipped(km_arena *arena, const char *name)
{
    km_catalog shipped = {0};
    km_catalog_add_shipped(arena, &shipped);
    const bool found = km_catalog_find(&shipped, name) != NULL;
    km_catalog_free(&shipped);
    return found;
}

void km_catalog_free(km_catalog *catalog)
{
    KM_EACH(plugin, catalog->plugins)
        json_decref(plugin->record);
    *catalog = (km_catalog){0};
}
