/* rsb_spmv: librsb's recursive sparse blocks, on the same pinned threads as cpu_openmp. */
#include "cpu/library.h"
#include "formats/csr.h"

#include <rsb.h>

static const struct {
    rsb_type_t code;
    const void *zero, *one;
} types[] = {
    [KM_F32] = {RSB_NUMERICAL_TYPE_FLOAT, &(const float){0}, &(const float){1}},
    [KM_F64] = {RSB_NUMERICAL_TYPE_DOUBLE, &(const double){0}, &(const double){1}},
};

static km_status check(rsb_err_t outcome, const char *call, km_error *error)
{
    char cause[256] = "";
    if (outcome == RSB_ERR_NO_ERROR)
        return KM_OK;
    (void)rsb_strerror_r(outcome, cause, sizeof cause);
    return KM_FAIL(error,
                   outcome == RSB_ERR_ENOMEM   ? KM_OUT_OF_MEMORY
                   : outcome == RSB_ERR_LIMITS ? KM_UNSUPPORTED
                                               : KM_ERROR,
                   "%s: %s", call, cause);
}

static km_status multiply(km_cpu_task *task, km_error *error)
{
    return check(rsb_spmv(RSB_TRANSPOSITION_N, types[task->precision->id].one, task->format,
                          task->input, 1, types[task->precision->id].zero, task->output, 1),
                 "rsb_spmv", error);
}

static void destroy(km_cpu_task *task)
{
    (void)rsb_mtx_free(task->format);
}

static km_status assemble(km_cpu_task *task, km_error *error)
{
    const km_spmv *matrix = task->request->problem->data;
    const rsb_int_t threads = task->threads;
    rsb_err_t outcome = RSB_ERR_NO_ERROR;
    km_pool scratch = {0};
    int32_t *offsets = NULL;
    if (!matrix->nnz)
        return km_cpu_zero_output(task);
    KM_TRY(
        check(rsb_lib_set_opt(RSB_IO_WANT_EXECUTING_THREADS, &threads), "rsb_lib_set_opt", error));
    KM_TRY(km_narrow_offsets(&scratch, matrix, &offsets, error));
    task->format = rsb_mtx_alloc_from_csr_const(
        matrix->values, offsets, matrix->columns, (rsb_nnz_idx_t)matrix->nnz,
        types[task->precision->id].code, (rsb_coo_idx_t)matrix->rows, (rsb_coo_idx_t)matrix->cols,
        1, 1, RSB_FLAG_DEFAULT_RSB_MATRIX_FLAGS, &outcome);
    km_pool_free(&scratch);
    task->call = multiply;
    task->close = destroy;
    return check(outcome, "rsb_mtx_alloc_from_csr_const", error);
}

static km_status describe_matrix(km_cpu_task *task, km_setup *setup, km_error *error)
{
    size_t bytes = 0;
    if (task->format)
        KM_TRY(check(rsb_mtx_get_info(task->format, RSB_MIF_TOTAL_SIZE__TO__SIZE_T, &bytes),
                     "rsb_mtx_get_info", error));
    setup->memory_bytes = bytes;
    return km_cpu_report_threads(task, setup, error);
}

static km_status build_plain(km_cpu_task *task, km_setup *setup, km_error *error)
{
    KM_TRY(assemble(task, error));
    return describe_matrix(task, setup, error);
}

/* The tuner keeps the threads, and searches the blocks anew in each round: it has no replay. */
static km_status build_tuned(km_cpu_task *task, km_setup *setup, km_error *error)
{
    rsb_blk_idx_t leaves = 0;
    KM_TRY(assemble(task, error));
    if (!task->format)
        return describe_matrix(task, setup, error);
    KM_TRY(check(rsb_tune_spmm((struct rsb_mtx_t **)&task->format, NULL, NULL, 0, 0,
                               RSB_TRANSPOSITION_N, types[task->precision->id].one, NULL, 1,
                               RSB_FLAG_WANT_COLUMN_MAJOR_ORDER, NULL, 0,
                               types[task->precision->id].zero, NULL, 0),
                 "rsb_tune_spmm", error));
    KM_TRY(check(rsb_mtx_get_info(task->format, RSB_MIF_LEAVES_COUNT__TO__RSB_BLK_INDEX_T, &leaves),
                 "rsb_mtx_get_info", error));
    km_set_detail(setup, "blocks=%d", (int)leaves);
    return describe_matrix(task, setup, error);
}

/* The library looks at the CPUs before this thread is pinned to one. */
static km_status open_device(uint32_t index, void **device, km_error *error)
{
    KM_TRY(check(rsb_lib_init(RSB_NULL_INIT_OPTIONS), "rsb_lib_init", error));
    return km_cpu_open(index, device, error);
}

static km_status describe(km_inventory *inventory, km_error *error)
{
    inventory->add_fact(inventory, "librsb", RSB_LIBRSB_VER_STRING);
    return km_cpu_describe(inventory, error);
}

static const km_kernel plain =
    KM_CPU_SPMV(build_plain, .name = "rsb", .parameters = km_transposed_products,
                .help = "librsb's default blocks", .options = KM_OPTIONS(&km_threads_option));
static const km_kernel tuned =
    KM_CPU_SPMV(build_tuned, .name = "tuned", .parameters = km_transposed_products,
                .help = "librsb after its autotuner", .options = KM_OPTIONS(&km_threads_option));
static const km_kernel *const kernels[] = {&plain, &tuned, NULL};

KM_DEFINE_PLUGIN(.name = "rsb_spmv", .help = "SpMV in librsb", .kernels = kernels,
                 .variables = KM_WORDS(KM_OPENMP_VARIABLES, "RSB_*"), .describe = describe,
                 .open = open_device)
