/* The spmv workload: y = Ax for a sparse matrix A. */
#include "workloads/spmv/spmv.h"

#include "base/text.h"
#include "workloads/helpers.h"
#include "workloads/workloads.h"

struct opened {
    km_spmv matrix;
    const km_precision *precision;
    km_spmv_reference reference;
};

static km_status prepare(const km_input *input, km_store *store, km_error *error)
{
    const km_sparse_matrix *matrix = km_sparse_matrix_of(input);
    store->set_column(store, "gflops_2nnz", 2e-9 * (double)matrix->nnz);
    KM_TRY(km_store_copy(store, "row_offsets", matrix->row_offsets,
                         (uint64_t)(matrix->rows + 1) * sizeof(int64_t), error));
    KM_TRY(km_store_copy(store, "columns", matrix->columns, (uint64_t)matrix->nnz * sizeof(int32_t),
                         error));
    KM_EACH_LISTED(name, input->precisions)
        KM_TRY(km_spmv_store_reference(matrix, km_precision_named(*name), store, error));
    return KM_OK;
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
    static const char *const flags[2][2] = {{NULL, "subnormal"},
                                            {"partly_checked", "partly_checked subnormal"}};
    problem->flag = flags[summary->capped][summary->subnormal];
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

const km_workload km_spmv_workload = {
    .size = sizeof(km_workload),
    .version = KM_SPMV_VERSION,
    .name = "spmv",
    .help = "y = Ax for a sparse matrix A",
    .precisions = KM_REAL_PRECISIONS,
    .source = KM_SPARSE,
    .columns =
        KM_COLUMNS(KM_COLUMN(KM_RATE, "gflops_2nnz", "GFLOP/s, counting two operations an entry")),
    .prepare = prepare,
    .open = open_problem,
    .fill = fill,
    .judge = judge,
    .close = km_close_state,

    .counting = "a product is 2·nnz − non-empty rows FLOPs",

};
