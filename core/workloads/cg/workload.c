/* The cg workload: a fixed number of steps of conjugate gradients, judged by the true residual. */
#include "workloads/cg/cg.h"

#include "workloads/helpers.h"
#include "workloads/workloads.h"

#include <kmeter/wide.h>

/* Of a step: two dot products and three updates, with the product's own two vectors. */
enum { VECTOR_FLOPS = 10, VECTOR_PASSES = 11 };

/* Of the reference's residual, how far a kernel's may be from it. Those of other steps are
 * orthogonal to it, and so at least its whole length away. */
static const double nearness = 0.5;

struct parameters {
    uint32_t steps;
    int64_t row_max;
};

struct opened {
    km_cg problem;
    km_spmv matrix;
    const km_precision *precision;
    km_cg_reference reference;
};

static km_status store_problem(const km_input *input, const km_sparse_matrix *matrix,
                               km_store *store, km_error *error)
{
    const struct parameters parameters = {(uint32_t)km_number(input->parameters, "steps"),
                                          matrix->row_max};
    store->set_column(store, "steps_s", parameters.steps);
    KM_TRY(km_store_copy(store, "parameters", &parameters, sizeof parameters, error));
    KM_TRY(km_store_matrix(matrix, input->precisions, store, error));
    KM_EACH_LISTED(name, input->precisions) {
        const km_precision *precision = km_precision_named(*name);
        const km_spmv rounded = km_find_matrix(store, precision);
        km_cg problem = km_cg_problem(matrix->rows, parameters.steps, precision);
        problem.matrix = &rounded;
        KM_TRY(km_cg_store_reference(&problem, precision, store, error));
    }
    return KM_OK;
}

static km_status prepare(const km_input *input, km_store *store, km_error *error)
{
    const km_sparse_matrix *matrix = km_sparse_matrix_of(input);
    km_matrix changed = {0};
    if (matrix->rows != matrix->cols || !matrix->rows)
        return KM_FAIL(error, KM_UNSUPPORTED,
                       "cg needs a square matrix with a row or more, and this is %lld by %lld",
                       (long long)matrix->rows, (long long)matrix->cols);
    km_status status = km_make_definite(matrix, &changed, error);
    if (status == KM_OK && changed.rows)
        store->warn(store, "made_spd",
                    "the matrix is not known to be symmetric positive definite; cg solves with its "
                    "normalized Laplacian");
    if (status == KM_OK) {
        const km_sparse_matrix solved = changed.rows ? km_matrix_view(&changed) : *matrix;
        status = store_problem(input, &solved, store, error);
    }
    km_matrix_free(&changed);
    return status;
}

static km_status open_problem(const km_store *store, km_problem *problem, km_error *error)
{
    const struct parameters *parameters = store->find(store, "parameters", NULL);
    const km_precision *precision = km_precision_named(problem->precision);
    const km_cg_reference reference = km_cg_find_reference(store, precision);
    const km_spmv matrix = km_find_matrix(store, precision);
    if (!reference.summary->fits)
        return KM_FAIL(error, KM_UNSUPPORTED,
                       "the values are too large or too small for cg in %s; 'values: random' "
                       "measures the pattern",
                       precision->name);
    struct opened *opened = problem->state = km_alloc(1, sizeof *opened);
    *opened = (struct opened){km_cg_problem(matrix.rows, parameters->steps, precision), matrix,
                              precision, reference};
    opened->problem.matrix = &opened->matrix;
    problem->data = &opened->problem;
    /* The bound of a gap is wider than a product's, and cg has no probes. */
    if (!reference.summary->is_steady ||
        parameters->row_max > km_longest_unprobed_row(precision) / 4)
        problem->flag = "partly_checked";
    problem->input_bytes = (uint64_t)matrix.rows * precision->bytes;
    problem->output_bytes =
        (uint64_t)(opened->problem.residual_offset + matrix.rows) * precision->bytes;
    problem->passes = parameters->steps;
    problem->flops =
        parameters->steps * (double)(2 * matrix.nnz + (VECTOR_FLOPS - 1) * matrix.rows);
    problem->bytes =
        parameters->steps * (km_csr_bytes(&matrix) + VECTOR_PASSES * (double)problem->input_bytes);
    return KM_OK;
}

static void fill(const km_problem *problem, uint32_t trial, void *input)
{
    const struct opened *opened = problem->state;
    km_spmv_draw_x(opened->precision, trial, opened->matrix.rows, input);
}

static double true_residual(const struct opened *opened, const void *x, int64_t row)
{
    const km_spmv *matrix = &opened->matrix;
    km_wide residual = km_widen(km_load(opened->precision, opened->reference.b, row));
    for (int64_t k = matrix->row_offsets[row]; k < matrix->row_offsets[row + 1]; k++)
        residual = km_wide_subtract(
            residual, km_wide_product(km_load(opened->precision, matrix->values, k),
                                      km_load(opened->precision, x, matrix->columns[k])));
    return km_narrow(residual);
}

/* Sums over the rows of an output. */
struct outcome {
    km_tally gaps;
    double distance,
        gap; /* squared: from the true residual to the reference's, and to the updated */
    double energy, energy_bound;
};

static struct outcome outcome_of(const struct opened *opened, const void *output)
{
    const km_precision *precision = opened->precision;
    struct outcome outcome = {0};
    for (int64_t row = 0; row < opened->matrix.rows; row++) {
        const double x = km_load(precision, output, row),
                     residual = true_residual(opened, output, row),
                     updated = km_load(precision, output, opened->problem.residual_offset + row),
                     bound = opened->reference.gap_bounds[row];
        km_tally_add(&outcome.gaps, row, updated, (km_expected){residual, bound});
        outcome.distance += (residual - opened->reference.residual[row]) *
                            (residual - opened->reference.residual[row]);
        outcome.gap += (updated - residual) * (updated - residual);
        outcome.energy += x * (km_load(precision, opened->reference.b, row) + residual);
        outcome.energy_bound += fabs(x) * bound;
    }
    return outcome;
}

static km_status judge(const km_problem *problem, uint32_t trial, const void *output,
                       double *error_ratio, km_error *error)
{
    (void)trial;
    const struct opened *opened = problem->state;
    const struct km_cg_summary *summary = opened->reference.summary;
    const struct outcome outcome = outcome_of(opened, output);
    const double distance = sqrt(outcome.distance),
                 allowed = nearness * summary->norm + sqrt(outcome.gap);
    KM_TRY(km_tally_verdict(&outcome.gaps, "against b - Ax, the updated residual",
                            opened->matrix.rows, error_ratio, error));
    if (summary->is_steady && !(distance <= allowed))
        return KM_FAIL(error, KM_WRONG,
                       "the true residual is %.3g away from that after %u steps, whose norm is "
                       "%.3g; is a step missing?",
                       distance, opened->problem.steps, summary->norm);
    if (!(outcome.energy + outcome.energy_bound >= summary->least_energy * (1 - 1e-6)))
        return KM_FAIL(
            error, KM_WRONG,
            "x is further from the solution after %u steps than it should be after half of them: "
            "2b'x - x'Ax is %.9g, and should be at least %.9g",
            opened->problem.steps, outcome.energy, summary->least_energy);
    return KM_OK;
}

const km_workload km_cg_workload = {
    .size = sizeof(km_workload),
    .version = KM_CG_VERSION,
    .name = "cg",
    .help = "a fixed number of steps of conjugate gradients",
    .precisions = KM_REAL_PRECISIONS,
    .source = KM_SPARSE,
    .columns = KM_COLUMNS(KM_COLUMN(KM_RATE, "steps_s", "steps a second")),
    .parameters = KM_PARAMETERS(
        KM_PARAMETER(KM_INTEGER, "steps", "20", 1, 10000, NULL, "of one iteration", "1", "20")),
    .varied_inputs = KM_NAMES("dense:n=1", "stencil7:n=11", "rmat:scale=12,per_row=8"),
    .prepare = prepare,
    .open = open_problem,
    .fill = fill,
    .judge = judge,
    .close = km_close_state,
    .counting = "a step is 2·nnz + 9·rows FLOPs",
};
