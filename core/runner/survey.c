/* Asks each plugin of an environment, in a worker of its own, what it has. */
#include "runner/survey.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "machine/machine.h"
#include "plan/plan.h"
#include "runner/link.h"

#include <math.h>

static double timeout_for(const km_config *config)
{
    double timeout_s = config ? 5 : 60;
    for (size_t i = 0; config && i < config->experiments.count; i++)
        timeout_s = fmax(timeout_s, config->experiments.items[i].effort.timeout_s);
    return timeout_s;
}

static km_status ask(km_link *link, const char *job, const char *path, double timeout_s,
                     const char *doing, km_error *error)
{
    json_t *request = json_pack("{ssso}", "job", job, "plugin", km_json_path(path));
    km_status status = km_link_ask(link, json_incref(request), timeout_s, doing, error);
    if (km_link_may_retry(link))
        status = km_link_ask(link, json_incref(request), timeout_s, doing, error);
    json_decref(request);
    return status;
}

static km_status take_inventory(km_arena *arena, km_link *link, km_known_plugin *plugin,
                                double timeout_s, km_error *error)
{
    const km_status status =
        ask(link, "inventory", plugin->path, timeout_s, "while looking for devices", error);
    plugin->surveyed = true;
    const json_t *devices = json_object_get(link->reply, "devices");
    for (size_t i = 0; i < json_array_size(devices); i++) {
        json_t *device = json_array_get(devices, i);
        if (!*km_json_get(device, "name") && km_equal(km_json_get(device, "id"), "cpu"))
            km_json_set_text(device, "name", km_cpu_name(arena));
    }
    if (devices)
        km_known_plugin_stock(arena, plugin, link->reply);
    return status;
}

static km_known_plugin describe(km_arena *arena, const km_environment *environment,
                                const km_config *config, const km_catalog *catalog,
                                const char *path)
{
    km_error error = KM_NO_ERROR;
    km_link link = {.environment = environment, .store = -1, .libraries = json_object()};
    km_status status = ask(&link, "load", path, timeout_for(config), "while loading", &error);
    km_known_plugin plugin =
        km_known_plugin_new(arena, path, json_object_get(link.reply, "descriptor"));
    if (status == KM_OK && !km_catalog_find(catalog, plugin.name) &&
        (!config || km_config_wants(arena, config, &plugin)))
        status = take_inventory(arena, &link, &plugin, timeout_for(config), &error);
    if (status != KM_OK)
        km_known_plugin_fail(arena, &plugin, status, error.message);
    km_json_set(plugin.record, "libraries", link.libraries);
    km_link_end(&link);
    return plugin;
}

/* A shipped plugin whose kernels the config does not name is not even loaded. One without kernels
 * is there for its workloads. */
static km_known_plugin look_at(km_arena *arena, const km_environment *environment,
                               const km_config *config, const km_catalog *catalog, const char *path)
{
    km_known_plugin listed;
    if (config && !km_contains(environment->plugin_folders, path) &&
        km_find_listed(arena, path, &listed)) {
        if (listed.declared->kernels && !km_config_wants(arena, config, &listed))
            return listed;
        json_decref(listed.record);
    }
    return describe(arena, environment, config, catalog, path);
}

void km_survey_devices(km_arena *arena, const km_environment *environment, km_known_plugin *plugin)
{
    if (plugin->surveyed || plugin->status != KM_OK)
        return;
    km_known_plugin found = describe(arena, environment, NULL, &(km_catalog){0}, plugin->path);
    found.usual_kind = plugin->usual_kind;
    json_object_update(plugin->record, found.record);
    json_decref(found.record);
    found.record = plugin->record;
    *plugin = found;
}

void km_survey(km_arena *arena, const km_environment *environment, const km_config *config,
               km_catalog *catalog, km_strings *notices)
{
    const km_strings files = km_plugin_files(arena, environment->plugin_folders);
    KM_EACH(path, files) {
        const km_known_plugin plugin = look_at(arena, environment, config, catalog, *path);
        const km_known_plugin *rival = km_catalog_find(catalog, plugin.name);
        if (!rival) {
            KM_APPEND(arena, catalog->plugins, plugin);
            continue;
        }
        /* A config that names a folder means to replace the plugins found elsewhere. */
        const char *folder = km_path_folder(arena, rival->path);
        const bool meant = km_contains(environment->plugin_folders, rival->path) ||
                           (km_contains(environment->plugin_folders, folder) &&
                            !km_equal(folder, km_path_folder(arena, *path)));
        if (!meant)
            km_add_once(arena, notices,
                        km_format(arena, "two plugins are called %s; using %s, not %s", plugin.name,
                                  rival->path, *path));
        json_decref(plugin.record);
    }
    km_catalog_add_shipped(arena, catalog);
}
