/* eigen_spmv: Eigen's row-major SparseMatrix, on the same pinned threads as cpu_openmp. */
#include "product.h"

/* Eigen's `y = A * x` takes the same two steps, but clears y on one thread. */
static km_status multiply(km_cpu_task *task, km_error *error)
{
    KM_TRY(km_cpu_task_write(task, KM_OUTPUT, NULL, error));
    km_eigen_add_product(task, task->format);
    return KM_OK;
}

static km_status build(km_cpu_task *task, km_setup *setup, km_error *error)
{
    km_cpu_csr_arrays *csr = NULL;
    KM_TAKE(&task->pool, csr, 1, error);
    KM_TRY(km_cpu_copy_csr(task, csr, error));
    task->format = csr;
    task->call = multiply;
    return km_cpu_report_threads(task, setup, error);
}

static km_status describe(km_inventory *inventory, km_error *error)
{
    km_eigen_describe(inventory);
    return km_cpu_describe(inventory, error);
}

static const km_kernel csr = KM_CPU_SPMV(build, .name = "csr", .parameters = km_transposed_products,
                                         .help = "Eigen's row-major SparseMatrix",
                                         .options = KM_OPTIONS(&km_threads_option));
static const km_kernel *const kernels[] = {&csr, NULL};

KM_DEFINE_PLUGIN(.name = "eigen_spmv", .help = "SpMV in Eigen", .kernels = kernels,
                 .variables = KM_WORDS(KM_OPENMP_VARIABLES), .describe = describe,
                 .open = km_cpu_open)
