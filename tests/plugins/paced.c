/* Kernels of known speed, for the tests.
 *
 * An iteration of k1 to k5 is ten plain products. Those that the glob PACED_SLOW matches do one
 * more for every ten of PACED_PERCENT. `spin` does one, and then waits until `us` have passed. */
#include "plain_product.h"

#include <fnmatch.h>

static const km_host *services;

static km_status run_paced(void *opaque, uint64_t iterations, km_timing *timing, km_error *error)
{
    const struct state *state = opaque;
    const char *slow = getenv("PACED_SLOW"), *percent = getenv("PACED_PERCENT");
    const uint64_t products =
        10 + (slow && percent && fnmatch(slow, state->task->kernel_data, 0) == 0
                  ? strtoul(percent, NULL, 10) / 10
                  : 0);
    (void)timing, (void)error;
    for (uint64_t i = 0; i < iterations * products; i++)
        multiply(state);
    return KM_OK;
}

static km_status run_spin(void *opaque, uint64_t iterations, km_timing *timing, km_error *error)
{
    const struct state *state = opaque;
    const uint64_t each_ns = (uint64_t)(1e3 * km_number(state->task->settings, "us"));
    (void)timing, (void)error;
    for (uint64_t i = 1, start_ns = services->now_ns(); i <= iterations; i++)
        for (multiply(state); services->now_ns() - start_ns < i * each_ns;)
            continue;
    return KM_OK;
}

static const km_option spin_time = {.size = sizeof(km_option),
                                    .type = KM_REAL,
                                    .name = "us",
                                    .help = "of an iteration",
                                    .fallback = "100",
                                    .least = 1,
                                    .most = 1e6};

#define KERNEL(kernel_name, ...)                                                                   \
    HOST_KERNEL(.workload = "spmv", .name = #kernel_name, .data = #kernel_name,                    \
                .precisions = WORDS("f64"), .setup = set_up, __VA_ARGS__)

static const km_kernel *const kernels[] = {
    KERNEL(k1, .run = run_paced),
    KERNEL(k2, .run = run_paced),
    KERNEL(k3, .run = run_paced),
    KERNEL(k4, .run = run_paced),
    KERNEL(k5, .run = run_paced),
    KERNEL(spin, .run = run_spin, .options = (const km_option *const[]){&spin_time, NULL}),
    NULL,
};

static const km_plugin plugin =
    PLUGIN(.name = "paced", .kernels = kernels, .variables = WORDS("PACED_*"));

const km_plugin *kmeter_plugin(const km_host *host)
{
    services = host;
    return &plugin;
}
