/* What the test plugins share: a state that is just the two vectors, in host memory. */
#pragma once

#include <kmeter/plugin.h>
#include <stdlib.h>

struct state {
    const km_case *task;
    void *input, *output;
    uint64_t calls;
};

static inline km_status set_up(const km_case *task, km_setup *setup, km_error *error)
{
    struct state *state = calloc(1, sizeof *state);
    setup->state = state;
    if (!state)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "no memory");
    *state = (struct state){task, malloc(task->problem->input_bytes + 1),
                            malloc(task->problem->output_bytes + 1), 0};
    return state->input && state->output ? KM_OK : KM_FAIL(error, KM_OUT_OF_MEMORY, "no memory");
}

static inline km_status write_vector(void *opaque, uint32_t vector, const void *bytes,
                                     km_error *error)
{
    const struct state *state = opaque;
    (void)error;
    if (vector == KM_INPUT)
        memcpy(state->input, bytes, state->task->problem->input_bytes);
    else
        memcpy(state->output, bytes, state->task->problem->output_bytes);
    return KM_OK;
}

static inline km_status copy_out(void *opaque, void *output, km_error *error)
{
    const struct state *state = opaque;
    (void)error;
    memcpy(output, state->output, state->task->problem->output_bytes);
    return KM_OK;
}

static inline void tear_down(void *opaque)
{
    struct state *state = opaque;
    free(state->input);
    free(state->output);
    free(state);
}

/* Defines run_NAME(), which calls NAME(state) once an iteration. */
#define HOST_RUN(name)                                                                             \
    static km_status run_##name(void *state, uint64_t iterations, km_timing *timing,               \
                                km_error *error)                                                   \
    {                                                                                              \
        (void)timing, (void)error;                                                                 \
        while (iterations--)                                                                       \
            name(state);                                                                           \
        return KM_OK;                                                                              \
    }

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define HOST_KERNEL(...)                                                                           \
    &(const km_kernel)                                                                             \
    {                                                                                              \
        .size = sizeof(km_kernel), .workload_version = 1, .verify = copy_out,                      \
        .teardown = tear_down, .write = write_vector, __VA_ARGS__                                  \
    }
#define PLUGIN(...)                                                                                \
    {                                                                                              \
        .size = sizeof(km_plugin), .abi_major = KM_ABI_MAJOR, .abi_minor = KM_ABI_MINOR,           \
        __VA_ARGS__                                                                                \
    }
