/* For spmv's parameters and precisions, spmm and cg: a right kernel, and some with a slip. */
#include "host_vectors.h"

#include <complex.h>
#include <kmeter/cg.h>
#include <kmeter/precision.h>
#include <kmeter/spmm.h>

static int slips(const struct state *state, const char *name)
{
    return strcmp(state->task->kernel_data, name) == 0;
}

static const km_precision *precision_of(const struct state *state)
{
    return km_precision_named(state->task->problem->precision);
}

static double complex load(const km_precision *precision, const void *array, int64_t i)
{
    return precision->is_complex
               ? km_load(precision, array, 2 * i) + I * km_load(precision, array, 2 * i + 1)
               : km_load(precision, array, i);
}

static void put(const km_precision *precision, void *array, int64_t i, double complex value)
{
    km_put(precision, array, i << precision->is_complex, creal(value));
    if (precision->is_complex)
        km_put(precision, array, 2 * i + 1, cimag(value));
}

/* The last entry of the longest row, if the kernel is one that drops it. */
static int64_t dropped_entry(const struct state *state, const km_spmv *matrix)
{
    const int64_t *offsets = matrix->row_offsets, *longest = offsets;
    for (const int64_t *row = offsets; row < offsets + matrix->rows; row++)
        longest = row[1] - row[0] > longest[1] - longest[0] ? row : longest;
    return slips(state, "drops_an_entry") ? longest[1] - 1 : -1;
}

/* Gives op(A) x, where x's numbers lie `stride` apart. The caller frees it. */
static double complex *product(const struct state *state, const km_spmv *matrix, const void *x,
                               int64_t stride)
{
    const km_precision *precision = precision_of(state);
    const int64_t dropped = dropped_entry(state, matrix);
    double complex *y = calloc((size_t)(matrix->rows + matrix->cols), sizeof *y);
    for (int64_t row = 0; y && row < matrix->rows; row++)
        for (int64_t k = matrix->row_offsets[row]; k < matrix->row_offsets[row + 1]; k++) {
            const int64_t to = matrix->transposed ? matrix->columns[k] : row,
                          from = row + matrix->columns[k] - to;
            double complex a = k == dropped ? 0 : load(precision, matrix->values, k);
            a = slips(state, "conjugates") ? conj(a) : a;
            y[to] += a * load(precision, x, from * stride);
            if (slips(state, "sums_in_half")) {
                uint16_t half = 0;
                precision->store(&half, 0, creal(y[to]));
                y[to] = precision->load(&half, 0);
            }
        }
    return y ? y : (abort(), NULL);
}

static void multiply(const struct state *state)
{
    const km_spmv *matrix = state->task->problem->data;
    const km_precision *sums = km_precision_of_sums(precision_of(state));
    const double alpha = slips(state, "forgets_alpha") ? 1 : matrix->alpha;
    double complex *y = product(state, matrix, state->input, 1);
    for (int64_t i = 0; i < (matrix->transposed ? matrix->cols : matrix->rows); i++) {
        const int reads = matrix->beta != 0 || slips(state, "reads_y_without_beta");
        if (y[i] != 0 || !slips(state, "skips_empty_rows"))
            put(sums, state->output, i,
                alpha * y[i] + (reads ? matrix->beta * load(sums, state->output, i) : 0));
    }
    free(y);
}

static void multiply_columns(const struct state *state)
{
    const km_spmm *problem = state->task->problem->data;
    const km_spmv *matrix = problem->matrix;
    const int by_rows = problem->layout == KM_ROW_MAJOR;
    for (int64_t j = 0; j < problem->k - slips(state, "one_column_less"); j++) {
        const int64_t source = slips(state, "one_tile_twice") ? j % 16 : j;
        const char *x = (const char *)state->input +
                        source * (by_rows ? 1 : matrix->cols) * matrix->value_bytes;
        double complex *y = product(state, matrix, x, by_rows ? problem->k : 1);
        for (int64_t i = 0; i < matrix->rows; i++)
            put(km_precision_of_sums(precision_of(state)), state->output,
                by_rows != slips(state, "other_layout") ? i * problem->k + j : j * matrix->rows + i,
                y[i]);
        free(y);
    }
}

static double dot(const km_precision *precision, const void *a, const void *b, int64_t count)
{
    double sum = 0;
    for (int64_t i = 0; i < count; i++)
        sum += km_load(precision, a, i) * km_load(precision, b, i);
    return sum;
}

static void solve(const struct state *state)
{
    const km_cg *problem = state->task->problem->data;
    const km_precision *precision = precision_of(state);
    const int64_t rows = problem->matrix->rows;
    const size_t bytes = state->task->problem->input_bytes;
    void *x = memset(state->output, 0, bytes), *p = malloc(bytes),
         *r = memcpy((char *)x + problem->residual_offset * precision->bytes, state->input, bytes);
    memcpy(p ? p : (abort(), NULL), r, bytes);
    for (uint32_t step = slips(state, "one_step_less"); step < problem->steps; step++) {
        double complex *q = product(state, problem->matrix, p, 1);
        const double square = dot(precision, r, r, rows);
        double curvature = 0;
        for (int64_t i = 0; i < rows; i++)
            curvature += km_load(precision, p, i) * creal(q[i]);
        const double alpha = km_cg_ratio(problem, square, curvature);
        for (int64_t i = 0; i < rows; i++) {
            put(precision, x, i, load(precision, x, i) + alpha * load(precision, p, i));
            put(precision, r, i, load(precision, r, i) - alpha * q[i]);
        }
        const double beta = slips(state, "steepest_descent")
                                ? 0
                                : km_cg_ratio(problem, dot(precision, r, r, rows), square);
        for (int64_t i = 0; i < rows; i++)
            put(precision, p, i, load(precision, r, i) + beta * load(precision, p, i));
        free(q);
    }
    free(p);
}

HOST_RUN(multiply)
HOST_RUN(multiply_columns)
HOST_RUN(solve)

#define KERNEL(of, work, slip, ...)                                                                \
    HOST_KERNEL(.workload = #of, .name = #slip, .data = #slip, .precisions = WORDS(__VA_ARGS__),   \
                .parameters = WORDS("transpose", "alpha", "beta"), .setup = set_up,                \
                .run = run_##work)
#define REAL "f32", "f64"
#define HALF "f16", "bf16"
#define COMPLEX "c64", "c128"

static const km_kernel *const kernels[] = {
    KERNEL(spmv, multiply, right, REAL, HALF, COMPLEX),
    KERNEL(spmv, multiply, drops_an_entry, REAL, HALF, COMPLEX),
    KERNEL(spmv, multiply, conjugates, COMPLEX),
    KERNEL(spmv, multiply, sums_in_half, HALF),
    KERNEL(spmv, multiply, forgets_alpha, REAL),
    KERNEL(spmv, multiply, skips_empty_rows, REAL),
    KERNEL(spmv, multiply, reads_y_without_beta, REAL),
    KERNEL(spmm, multiply_columns, right, REAL, HALF),
    KERNEL(spmm, multiply_columns, drops_an_entry, REAL, HALF),
    KERNEL(spmm, multiply_columns, one_column_less, REAL),
    KERNEL(spmm, multiply_columns, one_tile_twice, REAL),
    KERNEL(spmm, multiply_columns, other_layout, REAL),
    KERNEL(cg, solve, right, REAL),
    KERNEL(cg, solve, drops_an_entry, REAL),
    KERNEL(cg, solve, one_step_less, REAL),
    KERNEL(cg, solve, steepest_descent, REAL),
    NULL,
};

static const km_plugin plugin = PLUGIN(.name = "sparse_slips", .kernels = kernels);

const km_plugin *kmeter_plugin(const km_host *host)
{
    (void)host;
    return &plugin;
}
