/* The spmm workload: Y = AX for a sparse matrix A and k dense columns.
 *
 * Each column of X is spmv's x, times a sign and a power of two. That is exact, so spmv's reference
 * and bound serve every column, and a Y of gigabytes needs no reference of its size. */
#include "workloads/spmv/reference.h"

#include "base/parallel.h"
#include "workloads/helpers.h"
#include "workloads/workloads.h"

#include <kmeter/spmm.h>
#include <stdlib.h>

/* No power of two is a multiple of the period, so a column in the wrong lane or tile shows. */
enum { MOST_COLUMNS = 4096, PERIOD = 14, LARGEST_FACTOR = 64, ROWS_A_TASK = 2048, TALLIES = 256 };
static const double cycle[PERIOD] = {1, -8, 64, -4, 32, -2, 16, -1, 8, -64, 4, -32, 2, -16};

struct opened {
    km_spmm problem;
    km_spmv matrix;
    const km_precision *precision, *sums;
    km_spmv_reference reference;
    double factors[MOST_COLUMNS];
    char warm_up_x[]; /* drawn when it is needed */
};

/* One pass over X or Y. */
struct pass {
    const struct opened *opened;
    uint32_t trial;
    const void *x;
    void *numbers;
    int64_t count; /* of the rows to judge */
    km_tally tallies[TALLIES];
};

static km_status prepare(const km_input *input, km_store *store, km_error *error)
{
    const km_sparse_matrix *matrix = km_sparse_matrix_of(input);
    const km_spmm problem = {sizeof problem, (uint32_t)km_number(input->parameters, "layout"),
                             (int64_t)km_number(input->parameters, "k")};
    store->set_column(store, "gflops_2nnz", 2e-9 * (double)matrix->nnz * (double)problem.k);
    KM_TRY(km_store_copy(store, "problem", &problem, sizeof problem, error));
    KM_TRY(km_store_matrix(matrix, input->precisions, store, error));
    KM_EACH_LISTED(name, input->precisions)
        KM_TRY(km_spmv_store_reference(matrix, km_precision_named(*name), LARGEST_FACTOR, store,
                                       error));
    return KM_OK;
}

static km_status open_problem(const km_store *store, km_problem *problem, km_error *error)
{
    const km_precision *precision = km_precision_named(problem->precision);
    km_spmv_reference reference;
    KM_TRY(km_spmv_open_reference(store, precision, &reference, problem, error));
    struct opened *opened = problem->state =
        km_alloc(1, sizeof *opened + (size_t)reference.summary->cols * precision->bytes);
    *opened = (struct opened){*(const km_spmm *)store->find(store, "problem", NULL),
                              km_find_matrix(store, precision), precision,
                              km_precision_of_sums(precision), reference};
    opened->problem.matrix = &opened->matrix;
    const int64_t k = opened->problem.k;
    for (int64_t j = 0; j < k; j++)
        opened->factors[j] = cycle[j % PERIOD];
    problem->data = &opened->problem;
    problem->probes = (uint32_t)((reference.summary->probes + k - 1) / k);
    problem->input_bytes = (uint64_t)(opened->matrix.cols * k) * precision->bytes;
    problem->output_bytes = (uint64_t)(opened->matrix.rows * k) * opened->sums->bytes;
    problem->flops *= (double)k;
    problem->bytes =
        km_csr_bytes(&opened->matrix) + (double)(problem->input_bytes + problem->output_bytes);
    return KM_OK;
}

/* The columns of X take spmv's probes in turn, so a trial holds k of them. */
static inline int64_t probe_in(const struct pass *pass, int64_t j)
{
    return ((pass->trial - KM_TRIAL_FIRST_PROBE) * pass->opened->problem.k + j) %
           pass->opened->reference.summary->probes;
}

static void fill_rows(void *context, int64_t begin, int64_t end)
{
    const struct pass *pass = context;
    const struct opened *opened = pass->opened;
    const km_precision precision = *opened->precision;
    const km_strides strides = km_strides_of(&opened->problem, opened->matrix.cols);
    const int64_t k = opened->problem.k;
    for (int64_t i = begin; i < end; i++) {
        const double x = km_load(&precision, pass->x, i);
        char *row = (char *)pass->numbers + i * strides.row * precision.bytes;
        int64_t first = 0, step = 1;
        if (pass->trial >= KM_TRIAL_FIRST_PROBE) { /* only the columns with this row's probe */
            step = opened->reference.summary->probes;
            first = (opened->reference.classes[i] + step - probe_in(pass, 0)) % step;
        }
        for (int64_t j = first; j < k; j += step)
            km_put(&precision, row, j * strides.column, x * opened->factors[j]);
    }
}

static void fill(const km_problem *problem, uint32_t trial, void *input)
{
    struct opened *opened = problem->state;
    struct pass pass = {opened, trial, opened->reference.x, input};
    if (trial == KM_TRIAL_WARM_UP) {
        km_spmv_draw_x(opened->precision, trial, opened->matrix.cols, opened->warm_up_x);
        pass.x = opened->warm_up_x;
    }
    if (trial >= KM_TRIAL_FIRST_PROBE)
        memset(input, 0, problem->input_bytes);
    km_parallel_for(opened->matrix.cols, ROWS_A_TASK, fill_rows, &pass);
}

static int64_t rows_a_tally(const struct pass *pass)
{
    return KM_MAX(pass->count / TALLIES + 1, ROWS_A_TASK);
}

/* True if no error of a row is above `limit`, but for its column's factor. Nearly all rows end
 * here, in a loop that a compiler vectorizes. */
static bool is_within(const struct opened *opened, const char *row, int64_t stride, double value,
                      double limit)
{
    const km_precision sums = *opened->sums;
    double beyond = 0;
    for (int64_t j = 0; j < opened->problem.k; j++) {
        const double factor = opened->factors[j];
        beyond = fabs(km_load(&sums, row, j * stride) - value * factor) <= limit * fabs(factor)
                     ? beyond
                     : 1;
    }
    return beyond == 0;
}

/* A number's index in the tally counts row by row, whatever the layout. */
static void judge_rows(void *context, int64_t begin, int64_t end)
{
    struct pass *pass = context;
    const struct opened *opened = pass->opened;
    const km_spmv_reference reference = opened->reference;
    const km_strides strides = km_strides_of(&opened->problem, opened->matrix.rows);
    const bool masked = pass->trial >= KM_TRIAL_FIRST_PROBE;
    km_tally tally = {0};
    for (int64_t i = begin; i < end; i++) {
        const int64_t number = masked ? reference.long_rows[i] : i;
        const char *row = (const char *)pass->numbers + number * strides.row * opened->sums->bytes;
        km_expected y = reference.y[number];
        if (!masked &&
            is_within(opened, row, strides.column, y.value, fmin(tally.worst_ratio, 1) * y.bound))
            continue;
        for (int64_t j = 0; j < opened->problem.k; j++) {
            const double factor = opened->factors[j];
            y = masked ? reference.probed[i * reference.summary->probes + probe_in(pass, j)] : y;
            km_tally_add(&tally, number * opened->problem.k + j,
                         km_load(opened->sums, row, j * strides.column),
                         (km_expected){y.value * factor, y.bound * fabs(factor)});
        }
    }
    pass->tallies[begin / rows_a_tally(pass)] = tally;
}

static km_tally merge(const km_tally *tallies)
{
    km_tally all = {0};
    for (int i = TALLIES - 1; i >= 0; i--) {
        const km_tally later = all;
        all = tallies[i].wrong ? tallies[i] : later;
        all.wrong = later.wrong + tallies[i].wrong;
        all.worst_ratio = fmax(later.worst_ratio, tallies[i].worst_ratio);
    }
    return all;
}

static km_status judge(const km_problem *problem, uint32_t trial, const void *output,
                       double *error_ratio, km_error *error)
{
    const struct opened *opened = problem->state;
    const bool masked = trial >= KM_TRIAL_FIRST_PROBE;
    const int64_t k = opened->problem.k;
    struct pass pass = {opened, trial, NULL, (void *)output,
                        masked ? opened->reference.summary->long_rows : opened->matrix.rows};
    km_parallel_for(pass.count, rows_a_tally(&pass), judge_rows, &pass);
    km_tally tally = merge(pass.tallies);
    char name[80];
    (void)snprintf(name, sizeof name, "%sY[%lld]",
                   masked ? "with X masked to probe the long rows, " : "",
                   (long long)(tally.first_wrong / k));
    tally.first_wrong %= k;
    return km_tally_verdict(&tally, name, pass.count * k, error_ratio, error);
}

const km_workload km_spmm_workload = {
    .size = sizeof(km_workload),
    .version = KM_SPMM_VERSION,
    .name = "spmm",
    .help = "Y = AX for a sparse matrix A and k dense columns",
    .precisions = KM_NAMES("f64", "f32", "f16", "bf16"),
    .source = KM_SPARSE,
    .columns =
        KM_COLUMNS(KM_COLUMN(KM_RATE, "gflops_2nnz", "GFLOP/s, counting two operations an entry")),
    .parameters = KM_PARAMETERS(
        KM_PARAMETER(KM_INTEGER, "k", "8", 1, MOST_COLUMNS, NULL, "columns of X and Y", "1", "19",
                     "136"),
        KM_PARAMETER(KM_CHOICE, "layout", "row", 0, 0, KM_NAMES("row", "column"),
                     "whether the numbers of a row of X and Y are neighbours, or those of a column",
                     "row", "column")),
    .prepare = prepare,
    .open = open_problem,
    .fill = fill,
    .judge = judge,
    .close = km_close_state,
    .counting = "a product is k·(2·nnz − non-empty rows) FLOPs",
};
