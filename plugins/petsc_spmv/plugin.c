/* petsc_spmv: PETSc's sequential matrices, on the same pinned threads as cpu_openmp.
 *
 * PETSc's users run one rank a core. Here each thread stands for a rank, and has a matrix of its
 * own rows. The threads share x, so they are spared the ranks' exchange of it. */
#include "cpu/library.h"
#include "formats/csr.h"
#include "library.h"
#include "platform.h"

enum { SLICE_ROWS = 8 }; /* of SELL on a CPU */

/* One thread's objects. All are NULL if its rows have no entries. */
struct rank {
    const km_cpu_rows *part;
    Mat a;
    Vec x, y;
};

static km_status check(int outcome, const char *call, km_error *error)
{
    const char *cause = NULL;
    if (!outcome)
        return KM_OK;
    (void)PetscErrorMessage((PetscErrorCode)outcome, &cause, NULL);
    return KM_FAIL(error, outcome == PETSC_ERR_MEM ? KM_OUT_OF_MEMORY : KM_ERROR,
                   "%s failed with status %d: %s", call, outcome, cause ? cause : "no cause given");
}

#define CALL(function, ...) KM_TRY(check(function(__VA_ARGS__), #function, error))

static km_status multiply(km_cpu_task *task, km_error *error)
{
    const struct rank *ranks = task->format;
    int outcome = 0;
#pragma omp parallel for schedule(static, 1) if (KM_PETSC_BEARS_THREADS)
    for (int thread = 0; thread < task->threads; thread++) {
        const struct rank *own = &ranks[thread];
        int failure = 0;
        if (own->a)
            failure = MatMult(own->a, own->x, own->y);
        else
            memset(own->part->output, 0, (size_t)own->part->rows * sizeof(PetscScalar));
        if (failure)
            __atomic_store_n(&outcome, failure, __ATOMIC_RELAXED);
    }
    return check(outcome, "MatMult", error);
}

static void destroy(km_cpu_task *task)
{
    struct rank *ranks = task->format;
    for (struct rank *rank = ranks; rank < ranks + task->threads; rank++) {
        (void)MatDestroy(&rank->a);
        (void)VecDestroy(&rank->x);
        (void)VecDestroy(&rank->y);
    }
}

/* The objects use the task's arrays, and copy none. */
static km_status create_rank(const km_cpu_task *task, struct rank *rank, km_error *error)
{
    const PetscInt cols = (PetscInt)((const km_spmv *)task->request->problem->data)->cols;
    const km_cpu_rows *part = rank->part;
    if (!part->nnz)
        return KM_OK;
    CALL(MatCreateSeqAIJWithArrays, PETSC_COMM_SELF, part->rows, cols, part->csr.offsets,
         part->csr.columns, part->csr.values, &rank->a);
    CALL(VecCreateSeqWithArray, PETSC_COMM_SELF, 1, cols, task->input, &rank->x);
    CALL(VecCreateSeqWithArray, PETSC_COMM_SELF, 1, part->rows, part->output, &rank->y);
    return KM_OK;
}

static km_status create(km_cpu_task *task, km_error *error)
{
    km_cpu_rows *parts = NULL;
    struct rank *ranks = NULL;
    KM_TRY(km_cpu_split_rows(task, &parts, error));
    KM_TAKE(&task->pool, ranks, task->threads, error);
    for (int thread = 0; thread < task->threads; thread++)
        ranks[thread] = (struct rank){.part = &parts[thread]};
    task->format = ranks;
    task->call = multiply;
    task->close = destroy;
    for (int thread = 0; thread < task->threads; thread++)
        KM_TRY(create_rank(task, &ranks[thread], error));
    return KM_OK;
}

static km_status build_aij(km_cpu_task *task, km_setup *setup, km_error *error)
{
    KM_TRY(create(task, error));
    return km_cpu_report_threads(task, setup, error);
}

static int64_t count_sell_slots(const km_cpu_rows *part)
{
    int64_t slots = 0;
    for (int64_t first = 0; first < part->rows; first += SLICE_ROWS) {
        int64_t width = 0;
        for (int64_t row = first; row < KM_LESSER(first + SLICE_ROWS, part->rows); row++)
            width = KM_GREATER(width, part->csr.offsets[row + 1] - part->csr.offsets[row]);
        slots += width * SLICE_ROWS;
    }
    return slots;
}

/* The threads take turns, and each converts its own matrix, which puts that on its NUMA node. */
static km_status convert_to_sell(km_cpu_task *task, km_error *error)
{
    struct rank *ranks = task->format;
    int outcome = 0;
#pragma omp parallel for schedule(static, 1)
    for (int thread = 0; thread < task->threads; thread++) {
        Mat *a = &ranks[thread].a;
#pragma omp critical
        if (*a && !outcome)
            outcome = MatConvert(*a, MATSEQSELL, MAT_INPLACE_MATRIX, a);
    }
    return check(outcome, "MatConvert", error);
}

static km_status build_sell(km_cpu_task *task, km_setup *setup, km_error *error)
{
    int64_t slots = 0;
    KM_TRY(create(task, error));
    for (int thread = 0; thread < task->threads; thread++)
        slots += count_sell_slots(((const struct rank *)task->format)[thread].part);
    KM_TRY(km_check_padding(task->request, (double)slots, error));
    KM_TRY(km_check_offsets(slots, error));
    KM_TRY(convert_to_sell(task, error));
    /* The kit adds the pool's copy of the entries, which no product reads any more. */
    const int64_t padding = slots - ((const km_spmv *)task->request->problem->data)->nnz;
    setup->memory_bytes = (uint64_t)padding * (sizeof(PetscScalar) + sizeof(PetscInt));
    return km_cpu_report_threads(task, setup, error);
}

static void finalize(void)
{
    (void)PetscFinalize();
}

/* The user's options are kept out, since some would have the threads write to one log. */
static km_status start_petsc(km_error *error)
{
    static char *words[] = {"kmeter", "-skip_petscrc", "-no_signal_handler", NULL};
    char **arguments = words;
    int count = sizeof words / sizeof *words - 1;
    (void)unsetenv("PETSC_OPTIONS");
    (void)unsetenv("PETSC_OPTIONS_YAML");
    /* Open MPI would start a daemon, and look for networks. */
    km_platform_default_variable("OMPI_MCA_ess_singleton_isolated", "1");
    km_platform_default_variable("OMPI_MCA_pml", "ob1");
    km_platform_default_variable("OMPI_MCA_btl", "self");
    PETSC_MPI_THREAD_REQUIRED = MPI_THREAD_SERIALIZED;
    CALL(PetscInitialize, &count, &arguments, NULL, NULL);
    CALL(PetscPushErrorHandler, PetscReturnErrorHandler, NULL);
    (void)atexit(finalize);
    return KM_OK;
}

static km_status open_device(uint32_t index, void **device, km_error *error)
{
    KM_TRY(km_cpu_open(index, device, error));
    return PetscInitializeCalled ? KM_OK : start_petsc(error);
}

static km_status describe(km_inventory *inventory, km_error *error)
{
    km_add_fact(inventory, inventory->add_fact, "petsc", "%d.%d.%d", PETSC_VERSION_MAJOR,
                PETSC_VERSION_MINOR, PETSC_VERSION_SUBMINOR);
    return km_cpu_describe(inventory, error);
}

static const km_kernel aij = KM_CPU_SPMV(
    build_aij, .name = "aij", .parameters = km_transposed_products,
    .help = "a SeqAIJ matrix for each thread's rows", .precisions = KM_WORDS(KM_PETSC_PRECISION),
    .options = KM_OPTIONS(&km_threads_option));
static const km_kernel sell = KM_CPU_SPMV(
    build_sell, .name = "sell", .parameters = km_transposed_products,
    .help = "a SeqSELL matrix for each thread's rows", .precisions = KM_WORDS(KM_PETSC_PRECISION),
    .options = KM_OPTIONS(&km_threads_option, &km_vendor_padding_option));
static const km_kernel *const kernels[] = {&aij, &sell, NULL};

KM_DEFINE_PLUGIN(.name = "petsc_spmv", .help = "SpMV in PETSc", .kernels = kernels,
                 .variables = KM_WORDS(KM_OPENMP_VARIABLES), .describe = describe,
                 .open = open_device)
