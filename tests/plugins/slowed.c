/* Another plugin's real kernels with a known slowdown, for scripts/calibrate.
 *
 * SLOWED_PLUGIN is that plugin's file. An iteration here is SLOWED_PRODUCTS of its own iterations.
 * The kernels that the glob SLOWED_KERNELS matches do SLOWED_EXTRA more. */
#include <kmeter/plugin.h>

#include <dlfcn.h>
#include <fnmatch.h>
#include <stdlib.h>

enum { MOST_KERNELS = 64 };

struct state {
    const km_kernel *kernel;
    km_case task;
    void *inner;
    uint64_t products;
};

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

static km_status set_up(const km_case *task, km_setup *setup, km_error *error)
{
    const km_kernel *kernel = task->kernel_data;
    struct state *state = malloc(sizeof *state);
    if (!state)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "no memory");
    *state = (struct state){kernel, *task, NULL, strtoull(variable("SLOWED_PRODUCTS"), NULL, 10)};
    if (fnmatch(variable("SLOWED_KERNELS"), kernel->name, 0) == 0)
        state->products += strtoull(variable("SLOWED_EXTRA"), NULL, 10);
    state->task.kernel_data = kernel->data;
    const km_status status = kernel->setup(&state->task, setup, error);
    state->inner = setup->state;
    setup->state = state;
    return status;
}

static km_status run(void *opaque, uint64_t iterations, km_timing *timing, km_error *error)
{
    const struct state *state = opaque;
    return state->kernel->run(state->inner, iterations * state->products, timing, error);
}

static km_status verify(void *opaque, void *output, km_error *error)
{
    const struct state *state = opaque;
    return state->kernel->verify(state->inner, output, error);
}

static km_status write_vector(void *opaque, uint32_t vector, const void *bytes, km_error *error)
{
    const struct state *state = opaque;
    return state->kernel->write(state->inner, vector, bytes, error);
}

static void tear_down(void *opaque)
{
    struct state *state = opaque;
    if (state->inner)
        state->kernel->teardown(state->inner);
    free(state);
}

const km_plugin *kmeter_plugin(const km_host *host)
{
    static const char *const variables[] = {"SLOWED_*", "OMP_*", "CUDA_*", NULL};
    static km_kernel kernels[MOST_KERNELS];
    static const km_kernel *list[MOST_KERNELS + 1];
    static km_plugin plugin;
    const km_plugin *(*entry)(const km_host *) = NULL;
    void *library = *variable("SLOWED_PLUGIN") ? dlopen(variable("SLOWED_PLUGIN"), RTLD_NOW) : NULL;
    if (!library || !(*(void **)&entry = dlsym(library, "kmeter_plugin")))
        return NULL;
    plugin = *entry(host);
    for (int i = 0; i < MOST_KERNELS && plugin.kernels[i]; i++) {
        const km_kernel *real = plugin.kernels[i];
        kernels[i] = (km_kernel){sizeof(km_kernel),
                                 real->workload_version,
                                 real->workload,
                                 real->name,
                                 real->help,
                                 real->precisions,
                                 real->options,
                                 real,
                                 set_up,
                                 run,
                                 verify,
                                 tear_down,
                                 write_vector};
        list[i] = &kernels[i];
    }
    plugin.name = "slowed";
    plugin.kernels = list;
    plugin.variables = variables;
    return &plugin;
}
