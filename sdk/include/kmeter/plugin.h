/* The plugin interface: a shared object exports kmeter_plugin(), which returns a km_plugin.
 *
 * A plugin links no symbol of the core. It is loaded in a worker process, called from one thread,
 * and never unloaded. What it prints goes to the run's log. base.h has the rules for all structs.
 */
#ifndef KMETER_PLUGIN_H
#define KMETER_PLUGIN_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Optional abilities have names that end in a version, such as "example.telemetry/1". Returns the
 * struct that the extension defines, or NULL for an unknown name. The member may be NULL too. */
typedef const void *(*km_extension_fn)(const char *name);

/* The core's services. */
typedef struct km_host {
    uint32_t size;
    uint16_t abi_major, abi_minor;
    void (*log)(const char *line);
    uint64_t (*now_ns)(void);           /* the monotonic clock that the core times with */
    uint64_t (*memory_available)(void); /* bytes, within the machine's and the cgroup's limits */
    /* As in "0-3,8". Read before any plugin loads, since loading OpenMP can narrow the set. */
    const char *allowed_cpus;
    km_extension_fn extension;

    /* Since 1.2: empties the caches of the allowed CPUs, for a kernel's evict(). */
    km_status (*evict_cpu_caches)(km_error *error);
    /* Since 1.2: how many CPUs' time the cgroups allow, or infinity. */
    double (*cpu_quota)(void);
} km_host;

typedef struct km_device {
    uint32_t size;
    uint32_t reserved;
    const char *kind; /* "cpu", "gpu" or "accelerator" */
    const char *name; /* as the driver gives it; for the id "cpu", NULL lets the core name it */
    const char *id;   /* the same under every API: a GPU's UUID; "cpu" for the host's processors */

    uint64_t cache_bytes; /* since 1.2: of all its caches' last level, or 0 if that is not known */
} km_device;

/* Collects what a plugin finds on this machine. Strings are copied. */
typedef struct km_inventory km_inventory;
struct km_inventory {
    uint32_t size;
    uint32_t reserved;
    /* Devices are numbered from 0 in the order added, which must be the same in every process. */
    void (*add_device)(km_inventory *self, const km_device *device);
    /* Facts are whatever could explain a change in speed: drivers, firmware, library versions. */
    void (*add_fact)(km_inventory *self, const char *key, const char *value);
    /* A fact about the device added last. */
    void (*add_device_fact)(km_inventory *self, const char *key, const char *value);
};

/* What setup() is asked to do. All of it stays valid until teardown(). */
typedef struct km_case {
    uint32_t size;
    uint32_t device_index;
    void *device;            /* from km_plugin.open, or NULL */
    const void *kernel_data; /* km_kernel.data */
    const km_problem *problem;
    const km_setting *const *settings;
    const char *replay; /* NULL, or the `detail` that a tuned kernel gave in an earlier round */

    /* Since 1.2. */
    const char *cache;    /* "warm", or "cold" if evict() will come before each timed iteration */
    const char *dispatch; /* "stream", or another of the kernel's `dispatches` */
    const struct km_kernel *wrapped; /* if this kernel is one of its `wrappers`; else NULL */
} km_case;

/* What setup() tells the core. It arrives zeroed, but for its size. */
typedef struct km_setup {
    uint32_t size;
    /* Set to 1 if `detail` is the outcome of a search. Later rounds may get it back as `replay` and
     * should make the same choice; the case's set-up time is that of the rounds that searched. */
    uint32_t tuned;
    void *state;           /* passed to the other functions; set it as soon as it exists */
    uint64_t memory_bytes; /* of the converted input, without the two vectors */
    char detail[256];

    /* Since 1.2, and optional: the parts of setup()'s time that went on copying to the device, and
     * on a search, with the conversions that lost. The rest counts as conversion. */
    uint64_t upload_ns, tuning_ns;
} km_setup;

/* What run() tells the core. */
typedef struct km_timing {
    uint32_t size;
    uint32_t reserved;
    double device_ns; /* all iterations by the device's clock; leave it negative if there is none */
} km_timing;

enum { KM_INPUT = 0, KM_OUTPUT = 1 };

/* One way to compute a workload. The core calls setup(); then write(), evict(), run() and verify()
 * in any order, though never run() before the first write() of the input; then teardown(). */
typedef struct km_kernel {
    uint32_t size;
    uint32_t workload_version;
    const char *workload;
    const char *name;
    const char *help;
    const char *const *precisions;
    const km_option *const *options;
    const void *data; /* the kernel's own, so that several can share their functions */

    /* Converts and uploads. Never falls back to another kernel, device or precision: it declines
     * with KM_UNSUPPORTED instead. */
    km_status (*setup)(const km_case *task, km_setup *setup, km_error *error);
    /* Computes the whole output from the input `iterations` times, carrying nothing from one to
     * the next unless the problem is `in_place`, and returns when the device is done. Any permuting
     * of either vector is done here. */
    km_status (*run)(void *state, uint64_t iterations, km_timing *timing, km_error *error);
    /* Copies out the output_bytes that the last run() wrote. The workload judges them. */
    km_status (*verify)(void *state, void *output, km_error *error);
    /* Frees the state. Called whenever setup() left one, even if setup() then failed. */
    void (*teardown)(void *state);

    /* Untimed, and only a copy: overwrites the KM_INPUT or the KM_OUTPUT vector. */
    km_status (*write)(void *state, uint32_t vector, const void *bytes, km_error *error);
    /* Untimed: empties the device's caches. If NULL, `cache: cold` is unsupported. */
    km_status (*evict)(void *state, km_error *error);
    km_extension_fn extension;

    /* Since 1.2: how run() can issue iterations besides "stream", which is one after the other.
     * With "graph", setup() records them, and run() hands the device many at a time. */
    const char *const *dispatches;
    /* Those of km_workload.added_parameters that it heeds. A case that sets any other is
     * unsupported, and never reaches setup(). */
    const char *const *parameters;
    /* Kernels of other workloads that can run this one inside them, as a solver does a product.
     * Each whose `wraps` is this kernel's workload joins the plugin, with this one's name, help,
     * options and dispatches, and the precisions that both have; unless the plugin has a kernel of
     * that workload and name. */
    const struct km_kernel *const *wrappers;
    const char *wraps;
} km_kernel;

struct km_workload; /* in workload.h */

typedef struct km_plugin {
    uint32_t size;
    uint16_t abi_major, abi_minor; /* KM_ABI_MAJOR and KM_ABI_MINOR */
    const char *name;              /* letters, digits, '_', '-' and '.', as for kernels */
    const char *help;
    const char *compiler; /* name and version */
    const char *flags;    /* the compiler's */
    const km_kernel *const *kernels;
    const struct km_workload *const *workloads; /* that this plugin brings */
    const char *const *variables; /* globs of the environment variables that steer it: "OMP_*" */

    /* Lists devices and facts. With no device, returns KM_UNAVAILABLE and says how to get one.
     * If NULL, the one device is the host's CPU. */
    km_status (*describe)(km_inventory *inventory, km_error *error);
    /* Starts a device, once a process and outside any kernel's set-up time. May be NULL. */
    km_status (*open)(uint32_t device_index, void **device, km_error *error);
    km_extension_fn extension;
} km_plugin;

#if defined(_WIN32)
#define KM_EXPORT __declspec(dllexport)
#elif defined(__GNUC__)
#define KM_EXPORT __attribute__((visibility("default")))
#else
#define KM_EXPORT
#endif

/* The one symbol that a plugin must export. It must not touch a device. `host` stays valid. */
KM_EXPORT const km_plugin *kmeter_plugin(const km_host *host);
/* Since 1.2: called before that, if it is there. The kit defines it. */
KM_EXPORT void kmeter_kit_start(const km_host *host);

#ifdef __cplusplus
}
#endif

#endif
