/* mkl_spmv: Intel MKL's sparse BLAS, on the same pinned threads as cpu_openmp. */
#include "matrix.h"

#include <dlfcn.h>
#include <omp.h>

/* MKL looks for OpenMP among the global symbols. If it finds none it loads a second runtime, whose
 * threads all inherit the one CPU that this thread is pinned to. So publish ours before any call.
 */
static km_status open_device(uint32_t index, void **device, km_error *error)
{
    Dl_info runtime = {0};
    if (!dladdr((void *)omp_get_num_threads, &runtime) ||
        !dlopen(runtime.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL))
        return KM_FAIL(error, KM_ERROR, "cannot make MKL share this plugin's OpenMP runtime");
    (void)mkl_set_threading_layer(KM_MKL_THREADING);
    (void)mkl_set_interface_layer(MKL_INTERFACE_LP64);
    return km_cpu_open(index, device, error);
}

static km_status describe(km_inventory *inventory, km_error *error)
{
    void *device = NULL;
    MKLVersion version;
    KM_TRY(open_device(0, &device, error));
    mkl_get_version(&version);
    km_add_fact(inventory, inventory->add_fact, "mkl", "%d.%d build %s", version.MajorVersion,
                version.UpdateVersion, version.Build);
    inventory->add_fact(inventory, "mkl_code_path", version.Processor);
    return km_cpu_describe(inventory, error);
}

static const km_kernel *const kernels[] = {&km_mkl_spmv[0],
                                           &km_mkl_spmv[1],
                                           &km_mkl_spmm[0],
                                           &km_mkl_spmm[1],
                                           &km_mkl_cg[0],
                                           &km_mkl_cg[1],
                                           NULL};

KM_DEFINE_PLUGIN(.name = "mkl_spmv", .help = "SpMV, SpMM and CG in Intel MKL", .kernels = kernels,
                 .variables = KM_WORDS(KM_OPENMP_VARIABLES, "MKL_*"), .describe = describe,
                 .open = open_device)
