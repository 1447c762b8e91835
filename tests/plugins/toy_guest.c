/* Kernels for the workload that toy.c brings: a right one, and one that lags by a byte. */
#include "host_vectors.h"

static km_status run(void *opaque, uint64_t iterations, km_timing *timing, km_error *error)
{
    const struct state *state = opaque;
    const uint8_t *bytes = state->task->kernel_data ? (uint8_t *)state->input - 1 : state->input;
    volatile uint32_t *sums = state->output;
    (void)timing, (void)error;
    for (; iterations; iterations--) {
        sums[0] = *(uint8_t *)state->input;
        for (uint64_t i = 1; i < state->task->problem->input_bytes; i++)
            sums[i] = sums[i - 1] + bytes[i];
    }
    return KM_OK;
}

#define KERNEL(...)                                                                                \
    HOST_KERNEL(.workload = "scan", .precisions = WORDS("u32"), .setup = set_up, .run = run,       \
                __VA_ARGS__)

static const km_kernel *const kernels[] = {KERNEL(.name = "inclusive"),
                                           KERNEL(.name = "lagging", .data = "lags"), NULL};
static const km_plugin plugin = PLUGIN(.name = "toy_guest", .kernels = kernels);

const km_plugin *kmeter_plugin(const km_host *host)
{
    (void)host;
    return &plugin;
}
