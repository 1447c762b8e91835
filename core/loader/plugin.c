/* Loads a plugin into this process. */
#include "loader/plugin.h"

#include "base/text.h"
#include "loader/evict.h"
#include "loader/script.h"
#include "loader/wrappers.h"
#include "os/clock.h"
#include "os/library.h"
#include "os/memory.h"
#include "os/threads.h"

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

static km_status load_library(const char *path, const km_plugin **declared, km_error *error)
{
    const km_plugin *(*entry)(const km_host *) = NULL;
    void (*start_kit)(const km_host *) = NULL;
    void *library = km_library_open(path);
    if (!library)
        return KM_FAIL(error, KM_UNAVAILABLE, "the plugin does not load: %s", km_library_failure());
    *(void **)&entry = km_library_symbol(library, "kmeter_plugin");
    *(void **)&start_kit = km_library_symbol(library, "kmeter_kit_start");
    if (!entry)
        return KM_FAIL(error, KM_UNAVAILABLE,
                       "%s is not a kmeter plugin: it exports no kmeter_plugin()", path);
    if (start_kit)
        start_kit(&host);
    *declared = entry(&host);
    return KM_OK;
}

static km_status load_script(const char *path, const km_plugin **declared, km_error *error)
{
    return km_load_script ? km_plugin_status(km_load_script(path, &host, declared, error))
                          : KM_FAIL(error, KM_ERROR,
                                    "a Python plugin runs only under its interpreter, so not with "
                                    "--in-process; worker.log has its tracebacks");
}

km_status km_plugin_load(km_arena *arena, const char *path, const km_plugin **plugin,
                         km_error *error)
{
    const km_plugin *declared = NULL;
    host.allowed_cpus = km_allowed_cpus();
    host.cpu_quota = km_cpu_quota;
    host.evict_cpu_caches = km_evict_cpu_caches;
    KM_TRY((km_is_script(path) ? load_script : load_library)(path, &declared, error));
    if (!declared || !KM_HAS(km_plugin, declared, abi_minor))
        return KM_FAIL(error, KM_ERROR,
                       "kmeter_plugin() returned no descriptor, or one whose size is not set");
    if (declared->abi_major != KM_ABI_MAJOR)
        return KM_FAIL(error, KM_UNAVAILABLE,
                       "the plugin was built for ABI %d.%d, and this kmeter has %d.%d; rebuild it "
                       "against these headers",
                       declared->abi_major, declared->abi_minor, KM_ABI_MAJOR, KM_ABI_MINOR);
    *plugin = km_plugin_widen(arena, declared);
    KM_TRY(km_plugin_validate(arena, *plugin, error));
    *plugin = km_add_wrappers(arena, *plugin);
    return km_plugin_validate(arena, *plugin, error);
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
