/* Loads a plugin into this process, and asks it what it finds here. */
#include "loader/plugin.h"

#include "base/clock.h"
#include "base/parallel.h"
#include "base/text.h"

#include <dlfcn.h>

static void log_line(const char *line)
{
    (void)fprintf(stderr, "%s\n", line);
}

static const void *no_extension(const char *name)
{
    (void)name;
    return NULL;
}

static km_host host = {sizeof host, KM_ABI_MAJOR,        KM_ABI_MINOR, log_line,
                       km_now_ns,   km_memory_available, NULL,         no_extension};

static km_status explain_dlopen(km_error *error)
{
    const char *cause = dlerror();
    cause = cause ? cause : "dlopen failed";
    return KM_FAIL(error, KM_UNAVAILABLE, "the plugin does not load: %s%s", cause,
                   strstr(cause, "cannot open shared")
                       ? "; install that library, or add its folder to LD_LIBRARY_PATH"
                       : "");
}

km_status km_plugin_load(km_arena *arena, const char *path, const km_plugin **plugin,
                         km_error *error)
{
    if (!host.allowed_cpus)
        host.allowed_cpus = km_allowed_cpus(arena);
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return explain_dlopen(error);
    const km_plugin *(*entry)(const km_host *) = NULL;
    *(void **)&entry = dlsym(library, "kmeter_plugin");
    if (!entry)
        return KM_FAIL(error, KM_UNAVAILABLE,
                       "%s is not a kmeter plugin: it exports no kmeter_plugin()", path);
    const km_plugin *declared = entry(&host);
    if (!declared || !KM_HAS(km_plugin, declared, abi_minor))
        return KM_FAIL(error, KM_ERROR,
                       "kmeter_plugin() returned no descriptor, or one whose size is not set");
    if (declared->abi_major != KM_ABI_MAJOR)
        return KM_FAIL(error, KM_UNAVAILABLE,
                       "the plugin was built for ABI %d.%d, and this kmeter has %d.%d; rebuild it "
                       "against these headers",
                       declared->abi_major, declared->abi_minor, KM_ABI_MAJOR, KM_ABI_MINOR);
    *plugin = km_plugin_widen(arena, declared);
    return km_plugin_validate(arena, *plugin, error);
}

struct collector {
    km_inventory inventory;
    json_t *devices, *facts;
};

static void add_device(km_inventory *self, const km_device *device)
{
    json_array_append_new(((struct collector *)self)->devices,
                          json_pack("{sosososo}", "kind", km_json_text(device->kind), "name",
                                    km_json_text(device->name), "id", km_json_text(device->id),
                                    "facts", json_object()));
}

static void add_fact(km_inventory *self, const char *key, const char *value)
{
    km_json_set_text(((struct collector *)self)->facts, key, value);
}

static void add_device_fact(km_inventory *self, const char *key, const char *value)
{
    const json_t *devices = ((struct collector *)self)->devices;
    km_json_set_text(
        json_object_get(json_array_get(devices, json_array_size(devices) - 1), "facts"), key,
        value);
}

km_status km_plugin_take_inventory(const km_plugin *plugin, json_t *record, km_error *error)
{
    struct collector collector = {{sizeof(km_inventory), 0, add_device, add_fact, add_device_fact},
                                  json_array(),
                                  json_object()};
    km_json_set(record, "facts", collector.facts);
    km_json_set(record, "devices", collector.devices);
    if (plugin->describe)
        KM_TRY(km_plugin_status(plugin->describe(&collector.inventory, error)));
    else
        add_device(&collector.inventory,
                   &(km_device){.size = sizeof(km_device), .kind = "cpu", .id = "cpu"});
    return json_array_size(collector.devices)
               ? KM_OK
               : KM_FAIL(error, KM_UNAVAILABLE, "the plugin found no device");
}

const km_kernel *km_plugin_kernel(const km_plugin *plugin, const char *workload, const char *name)
{
    KM_EACH_LISTED(kernel, plugin->kernels)
        if (km_equal((*kernel)->name, name) && km_equal((*kernel)->workload, workload))
            return *kernel;
    return NULL;
}

const km_workload *km_workload_named(const km_workload *const *workloads, const char *name)
{
    KM_EACH_LISTED(workload, workloads)
        if (km_equal((*workload)->name, name))
            return *workload;
    return NULL;
}

km_status km_plugin_status(km_status status)
{
    return status >= KM_OK && status <= KM_WRONG ? status : KM_ERROR;
}
