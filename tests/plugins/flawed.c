/* A plugin whose descriptor has the flaw that the build names. */
#include "host_vectors.h"

#ifndef NO_SYMBOL
static km_status decline(const km_case *task, km_setup *setup, km_error *error)
{
    (void)task, (void)setup;
    return KM_FAIL(error, KM_UNSUPPORTED, "it loaded");
}

static km_status never_run(void *state, uint64_t iterations, km_timing *timing, km_error *error)
{
    (void)state, (void)iterations, (void)timing;
    return KM_FAIL(error, KM_ERROR, "it ran");
}

/* With members that a later minor version might add. */
static struct {
    km_kernel known;
    void *later[4];
} kernel = {{.size = sizeof kernel,
             .workload_version = 1,
             .workload = "spmv",
             .name = "only",
             .precisions = WORDS("f64"),
             .setup = decline,
             .run = never_run,
             .verify = copy_out,
             .teardown = tear_down,
             .write = write_vector},
            {NULL}};

#ifdef NO_DEVICE
static km_status describe(km_inventory *inventory, km_error *error)
{
    (void)inventory;
    return KM_FAIL(error, KM_UNAVAILABLE, "plug in the card");
}
#endif

static km_plugin plugin =
    PLUGIN(.name = NAME, .kernels = (const km_kernel *const[]){&kernel.known, NULL});

const km_plugin *kmeter_plugin(const km_host *host)
{
    (void)host;
#if defined(WRONG_ABI)
    plugin.abi_major++;
#elif defined(NEWER_MINOR)
    plugin.abi_minor += 7;
#elif defined(CRASHES_ON_LOAD)
    abort();
#elif defined(NO_VTABLE)
    kernel.known.size = offsetof(km_kernel, setup);
#elif defined(NO_DEVICE)
    plugin.describe = describe;
#endif
    return &plugin;
}
#endif
