/* @NAME@: SpMV on the host. Edit product(); kmeter/plugin.h explains the rest. */
#include <kmeter/plugin.h>
#include <kmeter/spmv.h>
#include <stdlib.h>

/* y = Ax. It must write all of y, whatever was there. */
static void product(const km_spmv *a, const double *x, double *y)
{
    const double *values = a->values;
    for (int64_t row = 0; row < a->rows; row++) {
        double sum = 0;
        for (int64_t k = a->row_offsets[row]; k < a->row_offsets[row + 1]; k++)
            sum += values[k] * x[a->columns[k]];
        y[row] = sum;
    }
}

struct state {
    const km_spmv *a;
    double *y;
    double x[];
};

/* Convert the matrix here, if product() wants another format. That is timed apart. */
static km_status setup(const km_case *task, km_setup *result, km_error *error)
{
    const km_spmv *a = task->problem->data;
    struct state *state = malloc(sizeof *state + (size_t)(a->cols + a->rows) * sizeof(double));
    if (!state)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "no memory for the vectors");
    state->a = a;
    state->y = state->x + a->cols;
    result->state = state;
    return KM_OK;
}

static km_status run(void *opaque, uint64_t iterations, km_timing *timing, km_error *error)
{
    const struct state *state = opaque;
    (void)timing, (void)error;
    while (iterations--)
        product(state->a, state->x, state->y);
    return KM_OK;
}

static km_status put(void *opaque, uint32_t vector, const void *bytes, km_error *error)
{
    struct state *state = opaque;
    (void)error;
    if (vector == KM_INPUT)
        memcpy(state->x, bytes, (size_t)state->a->cols * sizeof(double));
    else
        memcpy(state->y, bytes, (size_t)state->a->rows * sizeof(double));
    return KM_OK;
}

static km_status verify(void *opaque, void *output, km_error *error)
{
    const struct state *state = opaque;
    (void)error;
    memcpy(output, state->y, (size_t)state->a->rows * sizeof(double));
    return KM_OK;
}

static const km_kernel kernel = {
    .size = sizeof kernel,
    .workload = "spmv",
    .workload_version = KM_SPMV_VERSION,
    .name = "csr",
    .precisions = (const char *const[]){"f64", NULL},
    .setup = setup,
    .run = run,
    .verify = verify,
    .teardown = free,
    .write = put,
};

static const km_plugin plugin = {
    .size = sizeof plugin,
    .abi_major = KM_ABI_MAJOR,
    .abi_minor = KM_ABI_MINOR,
    .name = "@NAME@",
#ifdef KM_COMPILER /* from kmeter_add_plugin() */
    .compiler = KM_COMPILER,
    .flags = KM_FLAGS,
#endif
    .kernels = (const km_kernel *const[]){&kernel, NULL},
};

const km_plugin *kmeter_plugin(const km_host *host)
{
    (void)host;
    return &plugin;
}
