/* The spmv workload: y = Ax for a sparse matrix A. */
#include "workloads/spmv/spmv.h"

#include "base/text.h"
#include "sparse/generate.h"
#include "sparse/matrix_cache.h"
#include "sparse/unpack.h"
#include "workloads/collection.h"
#include "workloads/plain.h"
#include "workloads/weight.h"
#include "workloads/workloads.h"

struct opened {
    km_spmv matrix;
    const km_precision *precision;
    km_spmv_reference reference;
};

const char km_spmv_complex_warning[] = "the matrix is complex; kmeter takes its real part";

km_status km_spmv_load(const km_input *input, km_matrix *matrix, km_error *warning, km_error *error)
{
    return input->path ? km_matrix_read(input->path, matrix, warning, error)
                       : km_matrix_generate(input->generator, input->keys, matrix, error);
}

static void identify(const km_matrix *matrix, km_store *store)
{
    const int64_t shape[] = {matrix->rows, matrix->cols};
    store->identify(store, shape, sizeof shape);
    store->identify(store, matrix->row_offsets, (uint64_t)(matrix->rows + 1) * sizeof(int64_t));
    store->identify(store, matrix->columns, (uint64_t)matrix->nnz * sizeof(int32_t));
    store->identify(store, matrix->values, (uint64_t)matrix->nnz * sizeof(double));
}

static void set_columns(const km_matrix *matrix, km_store *store)
{
    const km_matrix_statistics statistics = km_matrix_describe(matrix);
    store->set_column(store, "rows", (double)matrix->rows);
    store->set_column(store, "cols", (double)matrix->cols);
    store->set_column(store, "nnz", (double)matrix->nnz);
    store->set_column(store, "row_max", (double)statistics.row_max);
    store->set_column(store, "row_cv", statistics.row_cv);
    store->set_column(store, "gflops_2nnz", 2e-9 * (double)matrix->nnz);
}

static km_status store_matrix(const km_input *input, km_matrix *matrix, km_store *store,
                              km_error *error)
{
    km_error warning = {0};
    KM_TRY(km_spmv_load(input, matrix, &warning, error));
    if (*warning.message)
        store->warn(store, "", warning.message);
    if (input->path)
        identify(matrix, store);
    set_columns(matrix, store);
    if (matrix->real_part)
        store->warn(store, "real_part", km_spmv_complex_warning);
    if (km_equal(input->values, "random"))
        km_matrix_randomize(matrix, 0x76);
    KM_TRY(km_store_copy(store, "row_offsets", matrix->row_offsets,
                         (uint64_t)(matrix->rows + 1) * sizeof(int64_t), error));
    KM_TRY(km_store_copy(store, "columns", matrix->columns, (uint64_t)matrix->nnz * sizeof(int32_t),
                         error));
    KM_EACH_LISTED(name, input->precisions)
        KM_TRY(km_spmv_store_reference(matrix, km_precision_named(*name), store, error));
    return KM_OK;
}

static km_status prepare(const km_input *input, km_store *store, km_error *error)
{
    km_matrix matrix = {0};
    const km_status status = store_matrix(input, &matrix, store, error);
    km_matrix_free(&matrix);
    return status;
}

static km_status open_problem(const km_store *store, km_problem *problem, km_error *error)
{
    const km_precision *precision = km_precision_named(problem->precision);
    const km_spmv_reference reference = km_spmv_find_reference(store, precision);
    const struct km_spmv_summary *summary = reference.summary;
    if (*summary->refusal)
        return KM_FAIL(error, KM_UNSUPPORTED, "%s", summary->refusal);
    struct opened *opened = km_alloc(1, sizeof *opened);
    *opened = (struct opened){{sizeof(km_spmv), precision->bytes, summary->rows, summary->cols,
                               summary->nnz, store->find(store, "row_offsets", NULL),
                               store->find(store, "columns", NULL), reference.values},
                              precision,
                              reference};
    problem->state = opened;
    problem->data = &opened->matrix;
    problem->probes = summary->probes;
    problem->trivial = summary->nnz == 0;
    problem->flag = summary->capped ? "partly_checked" : NULL;
    problem->input_bytes = (uint64_t)summary->cols * precision->bytes;
    problem->output_bytes = (uint64_t)summary->rows * precision->bytes;
    problem->flops = (double)(2 * summary->nnz - (summary->rows - summary->empty_rows));
    /* Every kernel is charged with CSR's bytes, so that rates compare across formats. */
    problem->bytes = (double)summary->nnz * (precision->bytes + 4) +
                     4 * (double)(summary->rows + 1) +
                     (double)(problem->input_bytes + problem->output_bytes);
    return KM_OK;
}

static void fill(const km_problem *problem, uint32_t trial, void *input)
{
    const struct opened *opened = problem->state;
    const km_precision precision = *opened->precision;
    const km_spmv_reference reference = opened->reference;
    if (trial == KM_TRIAL_WARM_UP)
        km_spmv_draw_x(&precision, trial, opened->matrix.cols, input);
    else if (trial == KM_TRIAL_TIMED)
        memcpy(input, reference.x, problem->input_bytes);
    else
        for (int64_t column = 0; column < opened->matrix.cols; column++)
            km_put(&precision, input, column,
                   reference.classes[column] == trial - KM_TRIAL_FIRST_PROBE
                       ? km_load(&precision, reference.x, column)
                       : 0);
}

static km_status judge(const km_problem *problem, uint32_t trial, const void *output,
                       double *error_ratio, km_error *error)
{
    const struct opened *opened = problem->state;
    const km_spmv_reference *reference = &opened->reference;
    const bool probe = trial >= KM_TRIAL_FIRST_PROBE;
    const int64_t count = probe ? reference->summary->long_rows : opened->matrix.rows;
    km_tally tally = {0};
    for (int64_t i = 0; i < count; i++) {
        const int64_t row = probe ? reference->long_rows[i] : i;
        km_tally_add(&tally, row, km_load(opened->precision, output, row),
                     probe ? reference->probed[i * problem->probes + trial - KM_TRIAL_FIRST_PROBE]
                           : reference->y[row]);
    }
    return km_tally_verdict(&tally, probe ? "with x masked to probe the long rows, y" : "y", count,
                            error_ratio, error);
}

/* A line of a file takes about as many bytes as its entry does in CSR, and packs to a third. */
static double weigh(const km_input *input, uint64_t file_bytes)
{
    if (!input->path)
        return KM_CSR_ENTRY_BYTES * km_matrix_expected_entries(input->generator, input->keys);
    return (double)file_bytes *
           (km_matches("*[z2]", input->path) || km_matches("*.z[si][tp]", input->path) ? 3 : 1);
}

static const void *extension(const char *name)
{
    static const km_weight weight = {weigh};
    if (km_equal(name, KM_WEIGHT))
        return &weight;
    return km_equal(name, KM_COLLECTION) ? &km_suitesparse : NULL;
}

static const km_column *const columns[] = {
    KM_COLUMN(KM_TRAIT, "rows", "rows of the matrix"),
    KM_COLUMN(KM_TRAIT, "cols", "columns of the matrix"),
    KM_COLUMN(KM_TRAIT, "nnz", "stored entries"),
    KM_COLUMN(KM_TRAIT, "row_max", "entries of the longest row"),
    KM_COLUMN(KM_TRAIT, "row_cv", "standard deviation of the rows' lengths over their mean"),
    KM_COLUMN(KM_RATE, "gflops_2nnz", "GFLOP/s, counting two operations an entry"),
    NULL,
};

/* Sizes sit on and beside the edges of vectors, warps, tiles and 16-bit indices. */
static const char *const conformance[] = {
    "ragged:rows=0,cols=0",
    "ragged:rows=0,cols=5",
    "ragged:rows=5,cols=0",
    "ragged:rows=70,cols=9,empty=100",
    "dense:n=1",
    "ragged:rows=1,cols=40",
    "ragged:rows=300,cols=1,empty=30",
    "stencil7:n=3",
    "dense:n=32",
    "uniform:rows=31,per_row=33",
    "uniform:rows=65,per_row=3",
    "ragged:rows=37,cols=700,per_row=60",
    "ragged:rows=1025,cols=19,per_row=3",
    "uniform:rows=256,per_row=8",
    "band:rows=2049,per_row=1,width=0",
    "ragged:rows=9000,cols=500,per_row=4,empty=97",
    "fem:n=5,dof=3",
    "fem:n=4,dof=2",
    "stencil27:n=11",
    "ragged:rows=5,cols=2048,long_rows=2,long=2048",
    "ragged:rows=700,cols=5000,per_row=5,empty=20,long_rows=3,long=4097",
    "ragged:rows=1023,cols=65537,per_row=9,seed=2",
    "ragged:rows=600,cols=300000,per_row=20,empty=5,seed=3",
    "rmat:scale=12,per_row=8",
    "ragged:rows=1,cols=100000,long_rows=1,long=100000",
    "band:rows=70001,per_row=2,width=300",
    NULL,
};

const km_workload km_spmv_workload = {
    .size = sizeof(km_workload),
    .version = KM_SPMV_VERSION,
    .name = "spmv",
    .help = "y = Ax for a sparse matrix A",
    .precisions = KM_REAL_PRECISIONS,
    .values = (const char *const[]){"stored", "random", NULL},
    .suffixes =
        (const char *const[]){KM_MATRIX_SUFFIXES(""), KM_MATRIX_SUFFIXES(".gz"),
                              KM_MATRIX_SUFFIXES(".bz2"), KM_MATRIX_SUFFIXES(".xz"),
                              KM_MATRIX_SUFFIXES(".zst"), KM_MATRIX_SUFFIXES(".zip"), ".tar",
                              ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".tar.zst", ".zip", NULL},
    .generators = km_matrix_generators,
    .columns = columns,
    .conformance = conformance,
    .prepare = prepare,
    .open = open_problem,
    .fill = fill,
    .judge = judge,
    .close = km_close_state,
    .extension = extension,
    .size_column = "nnz",
    .counting = "a product is 2·nnz − non-empty rows FLOPs",

};
