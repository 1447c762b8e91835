/* graphblas_spmv: SuiteSparse:GraphBLAS, on the same pinned threads as cpu_openmp. */
#include "cpu/library.h"
#include "formats/csr.h"
#include "platform.h"

#include <GraphBLAS.h>

enum { LINE_BYTES = 64, HUGE_PAGE_BYTES = 2 << 20 };
/* GraphBLAS uses a thread for each so many entries. Its default of 65,536 leaves threads idle on
 * matrices where they would help. */
enum { CHUNK = 4096 };

/* GraphBLAS may free an array that is packed into an object, so none is from the task's pool. The
 * task's input and output are replaced too. They are packed only during a product. */
struct operands {
    GrB_Matrix a;
    GrB_Vector x, y;
    GrB_Index x_bytes, y_bytes;
    GrB_BinaryOp plus;
    GrB_Semiring plus_times;
};

static km_status check(GrB_Info outcome, const char *call, km_error *error)
{
    const km_status status = outcome == GrB_OUT_OF_MEMORY ? KM_OUT_OF_MEMORY : KM_ERROR;
    return outcome == GrB_SUCCESS
               ? KM_OK
               : KM_FAIL(error, status, "%s failed with status %d", call, outcome);
}

#define CALL(function, ...) KM_TRY(check(function(__VA_ARGS__), #function, error))

/* Memory for free(), on huge pages like the pool's; or NULL. */
static void *allocate(GrB_Index bytes)
{
    const bool is_large = bytes >= HUGE_PAGE_BYTES / 4;
    const int64_t alignment = is_large ? HUGE_PAGE_BYTES : LINE_BYTES;
    const size_t whole = (size_t)km_round_up((int64_t)bytes, alignment);
    void *memory = bytes < HUGE_PAGE_BYTES || bytes <= km_services->memory_available()
                       ? km_platform_allocate(whole, (size_t)alignment)
                       : NULL;
    if (memory && is_large)
        km_platform_prefer_huge_pages(memory, whole);
    return memory;
}

/* Packing and unpacking move a pointer, and copy nothing. `y = Ax` would build a new, sparse y,
 * while `y += Ax` works in place on a full one. That y is packed as iso-valued: its first 0 stands
 * for all, so no pass has to clear it. */
static km_status multiply(km_cpu_task *task, km_error *error)
{
    struct operands *op = task->format;
    km_put(task->precision, task->output, 0, 0);
    CALL(GxB_Vector_pack_Full, op->x, &task->input, op->x_bytes, false, NULL);
    CALL(GxB_Vector_pack_Full, op->y, &task->output, op->y_bytes, true, NULL);
    CALL(GrB_mxv, op->y, NULL, op->plus, op->plus_times, op->a, op->x, NULL);
    CALL(GxB_Vector_unpack_Full, op->x, &task->input, &op->x_bytes, NULL, NULL);
    CALL(GxB_Vector_unpack_Full, op->y, &task->output, &op->y_bytes, NULL, NULL);
    return KM_OK;
}

static void destroy(km_cpu_task *task)
{
    struct operands *op = task->format;
    (void)GrB_Matrix_free(&op->a);
    (void)GrB_Vector_free(&op->x);
    (void)GrB_Vector_free(&op->y);
    free(task->input);
    free(task->output);
}

static km_status replace_vectors(km_cpu_task *task, struct operands *op, km_error *error)
{
    op->x_bytes = task->request->problem->input_bytes;
    op->y_bytes = task->request->problem->output_bytes;
    task->input = allocate(op->x_bytes);
    task->output = allocate(op->y_bytes);
    task->close = destroy;
    if (!task->input || !task->output)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "the host has no memory left");
    return km_cpu_task_write(task, KM_OUTPUT, NULL, error);
}

static km_status pack_matrix(const km_spmv *matrix, GrB_Matrix a, km_error *error)
{
    const GrB_Index offset_bytes = (GrB_Index)(matrix->rows + 1) * sizeof(GrB_Index),
                    column_bytes = (GrB_Index)matrix->nnz * sizeof(GrB_Index),
                    value_bytes = (GrB_Index)matrix->nnz * matrix->value_bytes;
    GrB_Index *offsets = allocate(offset_bytes), *columns = allocate(column_bytes);
    void *values = allocate(value_bytes);
    GrB_Info outcome = GrB_OUT_OF_MEMORY;
    if (offsets && columns && values) {
        memcpy(offsets, matrix->row_offsets, offset_bytes);
#pragma omp parallel for
        for (int64_t k = 0; k < matrix->nnz; k++) {
            columns[k] = (GrB_Index)matrix->columns[k];
            km_place_value(matrix, k, values, k);
        }
        outcome = GxB_Matrix_pack_CSR(a, &offsets, &columns, &values, offset_bytes, column_bytes,
                                      value_bytes, false, false, NULL);
    }
    free(offsets); /* all three are NULL once packed */
    free(columns);
    free(values);
    return check(outcome, "GxB_Matrix_pack_CSR", error);
}

static km_status create(km_cpu_task *task, km_setup *setup, km_error *error)
{
    const km_spmv *matrix = task->request->problem->data;
    const bool is_f32 = task->precision->id == KM_F32;
    GrB_Type type = is_f32 ? GrB_FP32 : GrB_FP64;
    struct operands *op = NULL;
    size_t bytes = 0;
    KM_TAKE(&task->pool, op, 1, error);
    *op = (struct operands){.plus = is_f32 ? GrB_PLUS_FP32 : GrB_PLUS_FP64,
                            .plus_times = is_f32 ? GrB_PLUS_TIMES_SEMIRING_FP32
                                                 : GrB_PLUS_TIMES_SEMIRING_FP64};
    task->format = op;
    task->call = multiply;
    KM_TRY(replace_vectors(task, op, error));
    CALL(GxB_Global_Option_set, GxB_GLOBAL_NTHREADS, task->threads);
    CALL(GrB_Vector_new, &op->x, type, (GrB_Index)matrix->cols);
    CALL(GrB_Vector_new, &op->y, type, (GrB_Index)matrix->rows);
    CALL(GrB_Matrix_new, &op->a, type, (GrB_Index)matrix->rows, (GrB_Index)matrix->cols);
    KM_TRY(pack_matrix(matrix, op->a, error));
    CALL(GxB_Matrix_memoryUsage, &bytes, op->a);
    setup->memory_bytes = bytes;
    return KM_OK;
}

static km_status build(km_cpu_task *task, km_setup *setup, km_error *error)
{
    const km_spmv *matrix = task->request->problem->data;
    KM_TRY(matrix->nnz ? create(task, setup, error) : km_cpu_zero_output(task));
    return km_cpu_report_threads(task, setup, error);
}

static km_status open_device(uint32_t index, void **device, km_error *error)
{
    static bool started; /* a second GrB_init() is an error */
    if (!started)
        CALL(GrB_init, GrB_NONBLOCKING);
    started = true;
    CALL(GxB_Global_Option_set, GxB_GLOBAL_CHUNK, (double)CHUNK);
    return km_cpu_open(index, device, error);
}

static km_status describe(km_inventory *inventory, km_error *error)
{
    km_add_fact(inventory, inventory->add_fact, "graphblas", "%d.%d.%d", GxB_IMPLEMENTATION_MAJOR,
                GxB_IMPLEMENTATION_MINOR, GxB_IMPLEMENTATION_SUB);
    return km_cpu_describe(inventory, error);
}

static const km_kernel mxv = KM_CPU_SPMV(build, .name = "mxv", .parameters = km_transposed_products,
                                         .help = "GrB_mxv by rows, in place on full vectors",
                                         .options = KM_OPTIONS(&km_threads_option));
static const km_kernel *const kernels[] = {&mxv, NULL};

KM_DEFINE_PLUGIN(.name = "graphblas_spmv", .help = "SpMV in SuiteSparse:GraphBLAS",
                 .kernels = kernels, .variables = KM_WORDS(KM_OPENMP_VARIABLES),
                 .describe = describe, .open = open_device)
