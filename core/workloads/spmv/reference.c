/* Computes y = Ax in wide numbers, with each row's rounding bound. No kernel shares this code.
 *
 * With k products, S the sum of their magnitudes, unit roundoff u and g = (1+u)^(k+2) - 1, any
 * order of summation is within g S, and flushing to zero adds 2k(1+g) of the smallest number.
 * Both are those of the precision of the sums. Each part of a complex y is such a sum, with two
 * products for each entry. */
#include "workloads/spmv/reference.h"

#include "base/parallel.h"
#include "workloads/helpers.h"
#include <kmeter/random.h>
#include <kmeter/wide.h>

#include <float.h>
#include <math.h>

enum { MOST_PROBES = 256, TABLED_LENGTHS = 256, ROWS_A_TASK = 2048 };

struct job {
    const km_sparse_matrix *matrix;
    const km_precision *precision, *sums;
    double headroom;
    km_spmv_reference reference;
    _Atomic bool subnormal;
    double growth[TABLED_LENGTHS]; /* g, for short rows */
};

struct sum {
    km_wide value, magnitude;
    double subnormal; /* the magnitude of products whose input a device may read as 0 */
    int64_t terms;
};

static inline void add_product(struct job *job, struct sum *sum, double a, double x)
{
    const km_wide product = km_wide_product(a, x);
    sum->value = km_wide_add(sum->value, product);
    sum->magnitude = km_wide_add(sum->magnitude, km_wide_abs(product));
    if (a != 0 && fabs(a) < job->precision->smallest) {
        sum->subnormal += fabs(km_narrow(product));
        job->subnormal = true;
    }
    sum->terms++;
}

/* Adds entry k's product to the sum of each part. */
static inline void add_entry(struct job *job, struct sum *sums, int64_t k)
{
    const km_precision *precision = job->precision;
    const int64_t at = (int64_t)job->matrix->columns[k] * km_parts(precision);
    const double a = km_rounded(precision, job->matrix->values[k]),
                 x = km_load(precision, job->reference.x, at);
    add_product(job, sums, a, x);
    if (!precision->is_complex)
        return;
    const double ai = job->matrix->imaginary ? km_rounded(precision, job->matrix->imaginary[k]) : 0,
                 xi = km_load(precision, job->reference.x, at + 1);
    add_product(job, sums, -ai, xi);
    add_product(job, sums + 1, a, xi);
    add_product(job, sums + 1, ai, x);
}

static double growth(const km_precision *precision, int64_t terms)
{
    return expm1((double)(terms + 2) * log1p(precision->roundoff));
}

/* A row whose partial sums could overflow gets a bound that is not finite. */
static km_expected finish(const struct job *job, const struct sum *sum)
{
    const double k = (double)sum->terms, value = km_narrow(sum->value),
                 magnitude = km_narrow(sum->magnitude);
    const double g =
        sum->terms < TABLED_LENGTHS ? job->growth[sum->terms] : growth(job->sums, sum->terms);
    const double own_error = (k + 1) * KM_WIDE_EPSILON * magnitude + DBL_EPSILON / 2 * fabs(value);
    if (!(magnitude * (1 + g) <= job->sums->largest / job->headroom))
        return (km_expected){value, INFINITY};
    return (km_expected){value, g * magnitude + 2 * k * job->sums->smallest * (1 + g) +
                                    sum->subnormal + own_error};
}

static void compute_rows(void *context, int64_t begin, int64_t end)
{
    struct job *job = context;
    const int64_t *offsets = job->matrix->row_offsets;
    const int parts = km_parts(job->precision);
    for (int64_t row = begin; row < end; row++) {
        struct sum sums[2] = {0};
        for (int64_t k = offsets[row]; k < offsets[row + 1]; k++)
            add_entry(job, sums, k);
        for (int part = 0; part < parts; part++)
            job->reference.y[row * parts + part] = finish(job, &sums[part]);
    }
}

static void probe_rows(void *context, int64_t begin, int64_t end)
{
    struct job *job = context;
    const km_spmv_reference *reference = &job->reference;
    const int64_t parts = km_parts(job->precision), count = reference->summary->probes * parts;
    for (int64_t i = begin; i < end; i++) {
        struct sum sums[2 * MOST_PROBES] = {0};
        const int64_t *offsets = job->matrix->row_offsets + reference->long_rows[i];
        for (int64_t k = offsets[0]; k < offsets[1]; k++)
            add_entry(job, &sums[reference->classes[job->matrix->columns[k]] * parts], k);
        for (int64_t j = 0; j < count; j++)
            reference->probed[i * count + j] = finish(job, &sums[j]);
    }
}

void km_spmv_draw_x(const km_precision *precision, uint32_t trial, int64_t cols, void *x)
{
    km_random random = km_random_at(0x78, trial);
    for (int64_t i = 0; i < cols * km_parts(precision); i++)
        km_put(precision, x, i, km_random_signed(&random));
}

/* Of k like terms one is about S/k, and the bound k u S. Up to here it is 16 times the bound. */
int64_t km_longest_unprobed_row(const km_precision *precision)
{
    return (int64_t)sqrt(1 / (16 * km_precision_of_sums(precision)->roundoff)) /
           km_parts(precision);
}

static bool is_long(const struct job *job, int64_t row)
{
    return job->matrix->row_offsets[row + 1] - job->matrix->row_offsets[row] >
           km_longest_unprobed_row(job->precision);
}

static void summarize(const struct job *job, struct km_spmv_summary *summary)
{
    const km_sparse_matrix *matrix = job->matrix;

    *summary = (struct km_spmv_summary){.rows = matrix->rows,
                                        .cols = matrix->cols,
                                        .nnz = matrix->nnz,
                                        .empty_rows = matrix->empty_rows};
    if (matrix->row_max <= km_longest_unprobed_row(job->precision))
        return;
    for (int64_t row = 0; row < matrix->rows; row++)
        summary->long_rows += is_long(job, row);
    /* Columns fall into classes at random, so aim below the limit. */
    const int64_t needed = matrix->row_max / (km_longest_unprobed_row(job->precision) * 3 / 4) + 1;
    summary->probes = (uint32_t)KM_MIN(needed, MOST_PROBES);
    summary->capped = matrix->row_max / MOST_PROBES > km_longest_unprobed_row(job->precision);
}

static km_status create_arrays(struct job *job, km_store *store, km_error *error)
{
    km_spmv_reference *reference = &job->reference;
    const size_t row_bytes = (size_t)km_parts(job->precision) * sizeof(km_expected);
#define CREATE(member, count, size)                                                                \
    KM_TRY(km_create_in(store, job->precision, #member, (uint64_t)(count) * (size),                \
                        &reference->member, error))
    CREATE(summary, 1, sizeof *reference->summary);
    summarize(job, reference->summary);
    const struct km_spmv_summary *summary = reference->summary;
    CREATE(x, summary->cols, job->precision->bytes);
    CREATE(y, summary->rows, row_bytes);
    CREATE(classes, summary->probes ? summary->cols : 0, 1);
    CREATE(long_rows, summary->long_rows, sizeof(int32_t));
    CREATE(probed, summary->long_rows, summary->probes * row_bytes);
    return KM_OK;
}

km_status km_spmv_open_reference(const km_store *store, const km_precision *precision,
                                 km_spmv_reference *reference, km_problem *problem, km_error *error)
{
    static const char *const flags[2][2] = {{NULL, "subnormal"},
                                            {"partly_checked", "partly_checked subnormal"}};
#define FIND(member) .member = km_find_in(store, precision, #member)
    *reference = (km_spmv_reference){FIND(summary), FIND(x),         FIND(y),
                                     FIND(classes), FIND(long_rows), FIND(probed)};
    const struct km_spmv_summary *summary = reference->summary;
    const int64_t parts = km_parts(precision), filled_rows = summary->rows - summary->empty_rows;
    problem->flag = flags[summary->capped][summary->subnormal];
    problem->trivial = summary->nnz == 0;
    problem->flops = (double)(parts * (2 * parts * summary->nnz - filled_rows));
    return *summary->refusal ? KM_FAIL(error, KM_UNSUPPORTED, "%s", summary->refusal) : KM_OK;
}

static void prepare_probes(struct job *job)
{
    const km_spmv_reference *reference = &job->reference;
    km_random random = {0x70};
    for (int64_t column = 0; column < job->matrix->cols; column++)
        reference->classes[column] = (uint8_t)km_random_below(&random, reference->summary->probes);
    for (int32_t row = 0, *next = reference->long_rows; row < job->matrix->rows; row++)
        if (is_long(job, row))
            *next++ = row;
    km_parallel_for(reference->summary->long_rows, 16, probe_rows, job);
}

km_status km_spmv_store_reference(const km_sparse_matrix *matrix, const km_precision *precision,
                                  double headroom, km_store *store, km_error *error)
{
    struct job job = {matrix, precision, km_precision_of_sums(precision), headroom};
    for (int64_t terms = 0; terms < TABLED_LENGTHS; terms++)
        job.growth[terms] = growth(job.sums, terms);
    KM_TRY(create_arrays(&job, store, error));
    struct km_spmv_summary *summary = job.reference.summary;
    km_spmv_draw_x(precision, KM_TRIAL_TIMED, matrix->cols, job.reference.x);
    km_parallel_for(matrix->rows, ROWS_A_TASK, compute_rows, &job);
    summary->subnormal = job.subnormal;
    if (summary->probes)
        prepare_probes(&job);
    for (int64_t i = 0; i < matrix->rows * km_parts(precision) && !*summary->refusal; i++)
        if (!isfinite(job.reference.y[i].bound))
            (void)snprintf(summary->refusal, sizeof summary->refusal,
                           "the values or the sum of row %lld are not finite in %s; 'values: "
                           "random' measures the pattern",
                           (long long)(i / km_parts(precision)) + 1, precision->name);
    return KM_OK;
}
