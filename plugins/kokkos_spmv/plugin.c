/* kokkos_spmv: Kokkos Kernels, on the same pinned threads as cpu_openmp.
 *
 * Debian's Kokkos has no OpenMP back end. Each thread therefore multiplies its own rows with the
 * Serial one, as each rank of a program with one rank a core does. */
#include "product.h"

static km_status build(km_cpu_task *task, km_setup *setup, km_error *error)
{
    km_cpu_rows *parts = NULL;
    KM_TRY(km_cpu_split_rows(task, &parts, error));
    KM_TRY(km_kokkos_build(task, parts, error));
    return km_cpu_report_threads(task, setup, error);
}

static km_status open_device(uint32_t index, void **device, km_error *error)
{
    KM_TRY(km_kokkos_start(error));
    return km_cpu_open(index, device, error);
}

static km_status describe(km_inventory *inventory, km_error *error)
{
    km_kokkos_describe(inventory);
    return km_cpu_describe(inventory, error);
}

static const km_kernel crs = KM_CPU_SPMV(build, .name = "crs", .parameters = km_transposed_products,
                                         .help = "a CrsMatrix for each thread's rows",
                                         .options = KM_OPTIONS(&km_threads_option));
static const km_kernel *const kernels[] = {&crs, NULL};

KM_DEFINE_PLUGIN(.name = "kokkos_spmv", .help = "SpMV in Kokkos Kernels", .kernels = kernels,
                 .variables = KM_WORDS(KM_OPENMP_VARIABLES, "KOKKOS_*"), .describe = describe,
                 .open = open_device)
