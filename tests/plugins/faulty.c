/* SpMV kernels with one fault each, which kmeter must catch; and some that only look odd. */
#include "host_vectors.h"

#include <kmeter/spmv.h>
#include <math.h>
#include <signal.h>
#include <stdbool.h>
#include <unistd.h>

static const km_host *services;

static bool is(const struct state *state, const char *fault)
{
    return strcmp(state->task->kernel_data, fault) == 0;
}

static double load(const km_spmv *matrix, const void *array, int64_t index)
{
    return matrix->value_bytes == 4 ? ((const float *)array)[index]
                                    : ((const double *)array)[index];
}

static void store(const km_spmv *matrix, void *array, int64_t index, double value)
{
    if (matrix->value_bytes == 4)
        ((volatile float *)array)[index] = (float)value;
    else
        ((volatile double *)array)[index] = value;
}

static void multiply(const struct state *state)
{
    const km_spmv *matrix = state->task->problem->data;
    const int64_t dropped = is(state, "dropped_entry") ? matrix->nnz / 3 : -1,
                  moved = is(state, "wrong_column") ? matrix->nnz / 2 : -1;
    for (int64_t row = 0; row < matrix->rows - is(state, "last_row_unwritten"); row++) {
        double sum = 0;
        for (int64_t k = matrix->row_offsets[row]; k < matrix->row_offsets[row + 1]; k++)
            sum += k == dropped ? 0
                                : load(matrix, matrix->values, k) *
                                      load(matrix, state->input,
                                           (matrix->columns[k] + (k == moved)) % matrix->cols);
        store(matrix, state->output, row,
              is(state, "nan") && row == matrix->rows / 2 ? NAN
              : is(state, "f32_as_f64")                   ? (float)sum
                                                          : sum);
    }
}

static void multiply_transposed(const struct state *state)
{
    const km_spmv *matrix = state->task->problem->data;
    memset(state->output, 0, state->task->problem->output_bytes);
    for (int64_t row = 0; row < matrix->rows && matrix->rows == matrix->cols; row++)
        for (int64_t k = matrix->row_offsets[row]; k < matrix->row_offsets[row + 1]; k++)
            store(matrix, state->output, matrix->columns[k],
                  load(matrix, state->output, matrix->columns[k]) +
                      load(matrix, matrix->values, k) * load(matrix, state->input, row));
}

static void misbehave(struct state *state)
{
    if (is(state, "crashes"))
        (void)raise(SIGKILL);
    if (is(state, "exits"))
        exit(0);
    while (is(state, "hangs"))
        (void)pause();
    if (is(state, "prints") && state->calls == 1)
        (void)printf("{\"status\": \"crashed\"}\n%0100000d\nchatter\n", 0);
}

static km_status run(void *opaque, uint64_t iterations, km_timing *timing, km_error *error)
{
    struct state *state = opaque;
    const uint64_t start_ns = services->now_ns();
    state->calls++;
    misbehave(state);
    if (is(state, "errs"))
        return KM_FAIL(error, KM_ERROR, "the flux capacitor is out");
    if (is(state, "unwritten") || (is(state, "first_call_only") && state->calls > 1))
        return KM_OK;
    for (uint64_t i = 0; i < (is(state, "ignores_count") ? 1 : iterations); i++)
        (is(state, "transposed") ? multiply_transposed : multiply)(state);
    if (is(state, "fast_clock") || is(state, "honest_clock"))
        timing->device_ns =
            (double)(services->now_ns() - start_ns) / (is(state, "fast_clock") ? 10 : 1);
    return KM_OK;
}

static km_status set_up_oddly(const km_case *task, km_setup *setup, km_error *error)
{
    const char *name = task->kernel_data;
    if (strcmp(name, "aborts_in_setup") == 0)
        abort();
    if (strcmp(name, "declines") == 0)
        return KM_FAIL(error, KM_UNSUPPORTED, "=not today, \"thanks\"");
    setup->tuned = strcmp(name, "replays") == 0 || strcmp(name, "forgets") == 0;
    if (task->replay && strcmp(name, "replays") == 0)
        (void)snprintf(setup->detail, sizeof setup->detail, "%s", task->replay);
    else if (setup->tuned)
        (void)snprintf(setup->detail, sizeof setup->detail, "choice %d", getpid());
    return set_up(task, setup, error);
}

#define KERNEL(fault)                                                                              \
    HOST_KERNEL(.workload = "spmv", .name = #fault, .data = #fault,                                \
                .precisions = WORDS("f32", "f64"), .setup = set_up_oddly, .run = run)

static const km_kernel *const kernels[] = {
    KERNEL(right),
    KERNEL(honest_clock),
    KERNEL(prints),
    KERNEL(replays),
    KERNEL(forgets),
    KERNEL(declines),
    KERNEL(unwritten),
    KERNEL(last_row_unwritten),
    KERNEL(nan),
    KERNEL(wrong_column),
    KERNEL(transposed),
    KERNEL(f32_as_f64),
    KERNEL(dropped_entry),
    KERNEL(first_call_only),
    KERNEL(ignores_count),
    KERNEL(fast_clock),
    KERNEL(crashes),
    KERNEL(exits),
    KERNEL(aborts_in_setup),
    KERNEL(hangs),
    KERNEL(errs),
    NULL,
};

static const km_plugin plugin =
    PLUGIN(.name = "faulty", .kernels = kernels, .variables = WORDS("FAULTY_*", "*"));

const km_plugin *kmeter_plugin(const km_host *host)
{
    services = host;
    return &plugin;
}
