/* The spmv workload: y = alpha op(A) x + beta y for a sparse matrix A. */
#include "workloads/spmv/reference.h"

#include "workloads/helpers.h"
#include "workloads/spmv/scaling.h"
#include "workloads/workloads.h"

#include <kmeter/random.h>

struct parameters {
    double alpha, beta;
    bool transposed;
};

struct opened {
    km_spmv matrix;
    const km_precision *precision, *sums;
    km_spmv_reference reference; /* of op(A) x */
    const int32_t *lengths;      /* of the rows of op(A); NULL for the plain product */
};

static bool is_scaled(double alpha, double beta)
{
    return alpha != 1 || beta != 0;
}

static km_status store_references(const km_input *input, const km_sparse_matrix *matrix,
                                  struct parameters parameters, km_store *store, km_error *error)
{
    int32_t *lengths = NULL;
    KM_EACH_LISTED(name, input->precisions)
        KM_TRY(km_spmv_store_reference(matrix, km_precision_named(*name),
                                       km_scaling_headroom(parameters.alpha, parameters.beta),
                                       store, error));
    if (!is_scaled(parameters.alpha, parameters.beta))
        return KM_OK;
    KM_TRY(store->create(store, "lengths", (uint64_t)matrix->rows * sizeof *lengths,
                         (void **)&lengths, error));
    for (int64_t row = 0; row < matrix->rows; row++)
        lengths[row] = (int32_t)(matrix->row_offsets[row + 1] - matrix->row_offsets[row]);
    return KM_OK;
}

static km_status prepare(const km_input *input, km_store *store, km_error *error)
{
    const km_sparse_matrix *matrix = km_sparse_matrix_of(input);
    const struct parameters parameters = {km_number(input->parameters, "alpha"),
                                          km_number(input->parameters, "beta"),
                                          km_number(input->parameters, "transpose") != 0};
    store->set_column(store, "gflops_2nnz", 2e-9 * (double)matrix->nnz);
    KM_TRY(km_store_copy(store, "parameters", &parameters, sizeof parameters, error));
    KM_TRY(km_store_matrix(matrix, input->precisions, store, error));
    if (!parameters.transposed)
        return store_references(input, matrix, parameters, store, error);
    km_matrix transpose = {0};
    km_status status = km_transpose(matrix, &transpose, error);
    if (status == KM_OK) {
        const km_sparse_matrix view = km_matrix_view(&transpose);
        status = store_references(input, &view, parameters, store, error);
    }
    km_matrix_free(&transpose);
    return status;
}

/* While a product is timed, y starts from 0 in its empty rows. Else they would decay into subnormal
 * numbers, which slow some processors down. A last probe has them start from other numbers. */
static bool has_empty_row_probe(const struct opened *opened)
{
    return opened->matrix.beta != 0 && opened->reference.summary->empty_rows;
}

static bool is_masked(const struct opened *opened, uint32_t trial)
{
    return trial >= KM_TRIAL_FIRST_PROBE &&
           trial - KM_TRIAL_FIRST_PROBE < opened->reference.summary->probes;
}

static void count_work(const struct opened *opened, km_problem *problem)
{
    const km_spmv *matrix = &opened->matrix;
    const struct km_spmv_summary *summary = opened->reference.summary;
    const double outputs = (double)summary->rows * km_parts(opened->precision);
    problem->input_bytes = (uint64_t)summary->cols * opened->precision->bytes;
    problem->output_bytes = (uint64_t)summary->rows * opened->sums->bytes;
    problem->flops += outputs * ((matrix->alpha != 1) + 2 * (matrix->beta != 0));
    problem->bytes = km_csr_bytes(matrix) + (double)problem->input_bytes +
                     (double)problem->output_bytes * (1 + problem->in_place);
}

static km_status open_problem(const km_store *store, km_problem *problem, km_error *error)
{
    const struct parameters *parameters = store->find(store, "parameters", NULL);
    const km_precision *precision = km_precision_named(problem->precision);
    struct opened found = {km_find_matrix(store, precision), precision,
                           km_precision_of_sums(precision)};
    KM_TRY(km_spmv_open_reference(store, precision, &found.reference, problem, error));
    found.matrix.alpha = km_rounded(found.sums, parameters->alpha);
    found.matrix.beta = km_rounded(found.sums, parameters->beta);
    found.matrix.transposed = parameters->transposed;
    found.lengths = store->find(store, "lengths", NULL);
    struct opened *opened = problem->state =
        memcpy(km_alloc(1, sizeof found), &found, sizeof found);
    problem->data = &opened->matrix;
    problem->probes = opened->reference.summary->probes + has_empty_row_probe(opened);
    problem->trivial |= opened->matrix.alpha == 0;
    problem->in_place = opened->matrix.beta != 0;
    count_work(opened, problem);
    return KM_OK;
}

static void fill(const km_problem *problem, uint32_t trial, void *input)
{
    const struct opened *opened = problem->state;
    const km_spmv_reference reference = opened->reference;
    const size_t bytes = opened->precision->bytes;
    if (trial == KM_TRIAL_WARM_UP) {
        km_spmv_draw_x(opened->precision, trial, reference.summary->cols, input);
    } else if (!is_masked(opened, trial)) {
        memcpy(input, reference.x, problem->input_bytes);
    } else {
        memset(input, 0, problem->input_bytes);
        for (size_t column = 0; column < (size_t)reference.summary->cols; column++)
            if (reference.classes[column] == trial - KM_TRIAL_FIRST_PROBE)
                memcpy((char *)input + column * bytes, (const char *)reference.x + column * bytes,
                       bytes);
    }
}

/* Number i of y before the first update, but for km_start_size(). */
static double start_of(const struct opened *opened, uint32_t trial, int64_t i)
{
    if (trial < KM_TRIAL_FIRST_PROBE && !opened->lengths[i >> opened->precision->is_complex])
        return 0;
    km_random random = {(uint64_t)i};
    return (float)km_random_signed(&random);
}

static void fill_output(const km_problem *problem, uint32_t trial, void *output)
{
    const struct opened *opened = problem->state;
    const double size = km_start_size(&opened->matrix);
    for (int64_t i = 0; i < opened->reference.summary->rows * km_parts(opened->precision); i++)
        km_put(opened->sums, output, i, size * start_of(opened, trial, i));
}

static km_status judge(const km_problem *problem, uint32_t trial, const void *output,
                       double *error_ratio, km_error *error)
{
    const struct opened *opened = problem->state;
    const km_spmv_reference *reference = &opened->reference;
    const km_scaling scaling = km_scaling_after(&opened->matrix, opened->sums, problem->updates);
    const double size = problem->in_place ? km_start_size(&opened->matrix) : 0;
    const bool masked = is_masked(opened, trial);
    const int64_t parts = km_parts(opened->precision),
                  count = masked ? reference->summary->long_rows : reference->summary->rows;
    km_tally tally = {0};
    for (int64_t i = 0; i < count; i++) {
        const int64_t row = masked ? reference->long_rows[i] : i;
        const km_expected *products =
            masked ? reference->probed +
                         (i * reference->summary->probes + trial - KM_TRIAL_FIRST_PROBE) * parts
                   : reference->y + row * parts;
        for (int64_t part = 0, at = row * parts; part < parts; part++, at++)
            km_tally_add(&tally, row, km_load(opened->sums, output, at),
                         opened->lengths ? km_scale_expected(&scaling, products[part],
                                                             size * start_of(opened, trial, at),
                                                             opened->lengths[row] * parts)
                                         : products[part]);
    }
    return km_tally_verdict(&tally, masked ? "with x masked to probe the long rows, y" : "y",
                            count * parts, error_ratio, error);
}

const km_workload km_spmv_workload = {
    .size = sizeof(km_workload),
    .version = KM_SPMV_VERSION,
    .name = "spmv",
    .help = "y = Ax for a sparse matrix A",
    .precisions = KM_NAMES("f64", "f32", "f16", "bf16", "c64", "c128"),
    .source = KM_SPARSE,
    .columns =
        KM_COLUMNS(KM_COLUMN(KM_RATE, "gflops_2nnz", "GFLOP/s, counting two operations an entry")),
    .parameters = KM_PARAMETERS(
        KM_PARAMETER(KM_CHOICE, "transpose", "false", 0, 0, KM_NAMES("false", "true"),
                     "multiplies with A's transpose", "true"),
        KM_PARAMETER(KM_REAL, "alpha", "1", -1e6, 1e6, NULL, "the factor of Ax", "-0.75"),
        KM_PARAMETER(KM_REAL, "beta", "0", -1e6, 1e6, NULL, "the factor of the old y", "0", "1.5")),
    .added_parameters = KM_NAMES("transpose", "alpha", "beta"),
    .prepare = prepare,
    .open = open_problem,
    .fill = fill,
    .fill_output = fill_output,
    .judge = judge,
    .close = km_close_state,
    .counting = "a product is 2·nnz − non-empty rows FLOPs",
};
