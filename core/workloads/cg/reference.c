/* Runs conjugate gradients, to learn what a kernel must reach. No kernel shares this code.
 *
 * Rounding can send the method along another path. So it runs twice, with its vectors rounded to
 * the problem's precision, and the second time with errors well above a sound kernel's. Where the
 * two agree, a kernel must too.
 *
 * On any path, x and the residual are updated by the same step, so only rounding parts the latter
 * from b - Ax (Greenbaum 1997). If w sums the magnitudes of the s steps, then in a row of k entries
 * that gap is at most u ((2s + k + 4) |A| w + s |b|). A kernel's w is not quite ours, so it gets
 * twice that. */
#include "workloads/cg/cg.h"

#include "base/parallel.h"
#include "workloads/helpers.h"

#include <kmeter/random.h>
#include <stdlib.h>

enum { NOISE_IN_ROUNDOFFS = 16, VECTORS = 5 };
static const double steady_share = 0.01;

struct run {
    const km_cg *problem;
    const km_precision *precision;
    double noise; /* as a share of each product's magnitudes */
    uint64_t step;
    double *x, *r, *p, *q, *travel;
    double *norms; /* of the residual, after each step */
    double least_dot, energy;
};

/* A matrix's row times a vector, and the sum of those products' magnitudes as the bound. */
static km_expected row_product(const struct run *run, int64_t row, const double *vector)
{
    const km_spmv *matrix = run->problem->matrix;
    km_expected sum = {0, 0};
    for (int64_t k = matrix->row_offsets[row]; k < matrix->row_offsets[row + 1]; k++) {
        const double product =
            km_load(run->precision, matrix->values, k) * vector[matrix->columns[k]];
        sum.value += product;
        sum.bound += fabs(product);
    }
    return sum;
}

static void multiply_rows(void *context, int64_t begin, int64_t end)
{
    const struct run *run = context;
    km_random random = km_random_at(run->step, (uint64_t)begin);
    for (int64_t row = begin; row < end; row++) {
        const km_expected sum = row_product(run, row, run->p);
        run->q[row] = km_rounded(run->precision, sum.value + run->noise * sum.bound *
                                                                 (km_random_unit(&random) - 0.5));
    }
}

static double dot(struct run *run, const double *a, const double *b)
{
    const int64_t rows = run->problem->matrix->rows;
    km_random random = km_random_at(run->step, a == b);
    double sum = 0;
    for (int64_t i = 0; i < rows; i++)
        sum += a[i] * b[i];
    run->least_dot = fmin(run->least_dot, sum);
    return sum * (1 + run->noise * km_random_signed(&random));
}

static void solve(struct run *run, const void *b)
{
    const km_cg *problem = run->problem;
    const km_precision *precision = run->precision;
    const int64_t rows = problem->matrix->rows;
    for (int64_t i = 0; i < rows; i++) {
        run->r[i] = run->p[i] = km_load(precision, b, i);
        run->x[i] = 0;
    }
    double square = dot(run, run->r, run->r);
    run->norms[0] = sqrt(square);
    run->energy = 0;
    for (run->step = 1; run->step <= problem->steps; run->step++) {
        km_parallel_for(rows, KM_ROW_GRAIN, multiply_rows, run);
        const double alpha = km_cg_ratio(problem, square, dot(run, run->p, run->q)),
                     earlier = square;
        for (int64_t i = 0; i < rows; i++) {
            run->x[i] = km_rounded(precision, run->x[i] + alpha * run->p[i]);
            run->r[i] = km_rounded(precision, run->r[i] - alpha * run->q[i]);
            run->travel[i] += fabs(alpha * run->p[i]);
        }
        square = dot(run, run->r, run->r);
        const double beta = km_cg_ratio(problem, square, earlier);
        for (int64_t i = 0; i < rows; i++)
            run->p[i] = km_rounded(precision, run->r[i] + beta * run->p[i]);
        run->norms[run->step] = sqrt(square);
        for (int64_t i = 0; i < rows && run->step == (problem->steps + 1) / 2; i++)
            run->energy += run->x[i] * (km_load(precision, b, i) + run->r[i]);
    }
}

/* `travel` is the sum over both runs, and so twice w. */
static void bound_gaps(const struct run *run, const km_cg_reference *reference)
{
    const km_spmv *matrix = run->problem->matrix;
    const double steps = run->problem->steps;
    for (int64_t row = 0; row < matrix->rows; row++) {
        const double roundings = 2 * steps + 4 +
                                 (double)(matrix->row_offsets[row + 1] - matrix->row_offsets[row]),
                     b = fabs(km_load(run->precision, reference->b, row));
        reference->gap_bounds[row] =
            run->precision->roundoff *
            (roundings * row_product(run, row, run->travel).bound + 2 * steps * b);
    }
}

/* `room` has zeros for the vectors, and for the norms of two runs. */
static void compute(struct run run, double *room, const km_cg_reference *reference)
{
    const int64_t rows = run.problem->matrix->rows, steps = run.problem->steps;
    double **vectors[VECTORS] = {&run.x, &run.r, &run.p, &run.q, &run.travel};
    for (int i = 0; i < VECTORS; i++)
        *vectors[i] = room + i * rows;
    const double *norms = run.norms = room + VECTORS * rows;
    solve(&run, reference->b);
    const double energy = run.energy;
    memcpy(reference->residual, run.r, (size_t)rows * sizeof *run.r);
    run.norms += steps + 1;
    run.noise = NOISE_IN_ROUNDOFFS * run.precision->roundoff;
    solve(&run, reference->b);
    bound_gaps(&run, reference);
    double distance = 0;
    for (int64_t i = 0; i < rows; i++)
        distance += (run.r[i] - reference->residual[i]) * (run.r[i] - reference->residual[i]);
    double spread = sqrt(distance) / norms[steps];
    for (int64_t step = 1; step <= steps; step++)
        spread = fmax(spread, fabs(run.norms[step] - norms[step]) / norms[step]);
    *reference->summary = (struct km_cg_summary){
        .fits = isfinite(norms[steps] + run.norms[steps]),
        .is_steady = spread < steady_share && run.least_dot > 1e3 * run.problem->negligible,
        .norm = norms[steps],
        .least_energy = fmin(energy, run.energy)};
}

/* The method squares products, so their squares must neither overflow nor be negligible. */
static bool fits(const km_spmv *matrix, const km_precision *precision)
{
    const double limit = sqrt(sqrt(precision->largest));
    for (int64_t row = 0; row < matrix->rows; row++)
        for (int64_t k = matrix->row_offsets[row]; k < matrix->row_offsets[row + 1]; k++) {
            const double size = fabs(km_load(precision, matrix->values, k));
            if (!(size <= limit) || (matrix->columns[k] == row && size < 1 / limit))
                return false;
        }
    return true;
}

km_cg km_cg_problem(int64_t rows, uint32_t steps, const km_precision *precision)
{
    return (km_cg){sizeof(km_cg), steps, (rows + 63) / 64 * 64,
                   precision->smallest / precision->roundoff / precision->roundoff};
}

km_status km_cg_store_reference(const km_cg *problem, const km_precision *precision,
                                km_store *store, km_error *error)
{
    const uint64_t rows = (uint64_t)problem->matrix->rows,
                   count = VECTORS * rows + 2 * ((uint64_t)problem->steps + 1);
    km_cg_reference reference;
    KM_TRY(km_create_in(store, precision, "summary", sizeof *reference.summary, &reference.summary,
                        error));
    KM_TRY(km_create_in(store, precision, "b", rows * precision->bytes, &reference.b, error));
    KM_TRY(km_create_in(store, precision, "gap_bounds", rows * sizeof(double),
                        &reference.gap_bounds, error));
    KM_TRY(km_create_in(store, precision, "residual", rows * sizeof(double), &reference.residual,
                        error));
    if (!fits(problem->matrix, precision))
        return KM_OK;
    km_spmv_draw_x(precision, KM_TRIAL_TIMED, (int64_t)rows, reference.b);
    KM_TRY(km_memory_check((double)count * sizeof(double), "the reference", error));
    double *room = calloc(count, sizeof *room);
    if (!room)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "no memory for the reference");
    compute((struct run){problem, precision, .least_dot = INFINITY}, room, &reference);
    free(room);
    return KM_OK;
}

km_cg_reference km_cg_find_reference(const km_store *store, const km_precision *precision)
{
    return (km_cg_reference){
        km_find_in(store, precision, "summary"), km_find_in(store, precision, "b"),
        km_find_in(store, precision, "residual"), km_find_in(store, precision, "gap_bounds")};
}
