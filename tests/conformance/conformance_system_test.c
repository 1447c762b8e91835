/* Every shipped plugin that can run here passes `kmeter plugin check`. Some get only a part of the
 * suite, and scripts/check-conformance gives them all of it. scripts/check-peers has the plugins
 * for Kokkos and PETSc. */
#include "sandbox.h"

SUITE(conformance);

#define SPMV_INPUTS                                                                                \
    "[\"ragged:rows=301,cols=70000,per_row=5,empty=20,long_rows=2,long=2100\", \"fem:n=3\", "      \
    "\"stencil7:n=5\"]"

#define EDGE_INPUTS                                                                                \
    "[\"ragged:rows=0,cols=0\", \"ragged:rows=5,cols=0\", \"ragged:rows=70,cols=9,empty=100\", "   \
    "\"ragged:rows=1025,cols=19,per_row=3\", \"ragged:rows=5,cols=2048,long_rows=2,long=2048\", "  \
    "\"ragged:rows=301,cols=70000,per_row=5,empty=20,long_rows=2,long=2100\", \"fem:n=3\", "       \
    "\"stencil7:n=5\", \"rmat:scale=9\"]"

/* The sanitizers are slow, so under them a plugin runs these kernels on a few varied inputs. */
static const struct selection {
    const char *plugin, *workload, *kernels, *inputs;
} sanitized[] = {
    {"cpu_openmp", "spmv", "csr csr_merge coo ell hyb dia sell slices blocks column_blocks auto",
     SPMV_INPUTS},
    {"opencl_spmv", "spmv",
     "csr_scalar csr_vector csr_merge coo ell hyb dia sell row_blocks slices column_blocks "
     "packed_csr auto",
     SPMV_INPUTS},
    {"opencl_nbody", "nbody", "naive tuned", "nbody:bodies=257"},
    {"opencl_memory", "transfer", "pageable pinned mapped", "transfer:bytes=4099"},
};

static const char *arguments_for(const struct selection *selection)
{
    const char *arguments =
        km_format(&arena, "--set 'inputs=%s'", SANITIZED ? selection->inputs : EDGE_INPUTS);
    if (km_equal(selection->workload, "spmv")) /* kernels/products_system_test.c has the rest */
        arguments = km_format(&arena, "%s --set 'with={}' --set precision=f32,f64", arguments);
    if (!SANITIZED) /* the run under the sanitizers has the cold caches */
        arguments = km_format(&arena, "%s --set cache=warm", arguments);
    const km_strings kernels = km_split(&arena, selection->kernels, " ");
    KM_EACH(kernel, kernels)
        arguments = km_format(&arena, "%s -k %s/%s", arguments, selection->plugin, *kernel);
    return arguments;
}

static const char *narrowing_for(const char *name)
{
    /* FFTW's search takes long, and a second precision would test no more of our code. */
    if (km_equal(name, "fftw_fft"))
        return "--set experiments.4.precision=f32 --set experiments.4.kernels.threads=2 --set "
               "experiments.6.precision=f32 --set experiments.6.kernels.threads=2";
    if (km_equal(name, "eigen_spmv") || km_equal(name, "graphblas_spmv") ||
        km_equal(name, "viennacl_spmv"))
        return "--set 'inputs=" EDGE_INPUTS "' --set cache=warm --set 'with={}'";
    for (size_t i = 0; i < KM_COUNT(sanitized); i++)
        if (km_equal(name, sanitized[i].plugin) &&
            (SANITIZED || km_equal(sanitized[i].workload, "spmv")))
            return arguments_for(&sanitized[i]);
    return "";
}

Test(conformance, the_sanitizer_run_names_every_kernel_of_its_workloads)
{
    for (const struct selection *row = sanitized; row < sanitized + KM_COUNT(sanitized); row++) {
        const char *shipped =
            shell_giving(0,
                         "sed -n '/\"name\": \"%s\"/,/]}/p' '" BUILD_DIR "/plugins/shipped.json' | "
                         "grep -F '\"workload\": \"%s\"' | cut -d '\"' -f 8 | xargs",
                         row->plugin, row->workload)
                .out;
        cr_expect_str_eq(shipped, km_format(&arena, "%s\n", row->kernels), "%s has: %s",
                         row->plugin, shipped);
    }
}

static void check(const char *name)
{
    const char *path = km_format(&arena, BUILD_DIR "/plugins/%s.so", name);
    if (!km_exists(path))
        cr_skip_test("%s was not built", name);
    const outcome result =
        shell("kmeter plugin check '%s' %s --set outputs=0", path, narrowing_for(name));
    if (result.status == 2 && strstr(result.out, "unavailable"))
        cr_skip_test("%s", km_split(&arena, strstr(result.out, "unavailable"), "\n").items[0]);
    cr_expect_eq(result.status, 0, "%s%s", result.out, result.err);
}

#define CHECK(name)                                                                                \
    Test(conformance, name##_passes)                                                               \
    {                                                                                              \
        check(#name);                                                                              \
    }

CHECK(cpu_openmp)
CHECK(cuda_fft)
CHECK(cuda_memory)
CHECK(cuda_nbody)
CHECK(cuda_spmv)
CHECK(eigen_spmv)
CHECK(fftw_fft)
CHECK(glsl_nbody)
CHECK(graphblas_spmv)
CHECK(mkl_spmv)
CHECK(opencl_memory)
CHECK(opencl_nbody)
CHECK(opencl_spmv)
CHECK(rsb_spmv)
CHECK(viennacl_spmv)

Test(conformance, the_other_kernels_of_cpu_openmp_pass)
{
    skip_if_sanitized("their inputs are long");
    shell_giving(0, "kmeter plugin check '" BUILD_DIR
                    "/plugins/cpu_openmp.so' -k stream -k naive -k tuned -k fma --set outputs=0");
}

Test(conformance, a_faulty_kernel_fails_and_one_that_declines_all_does_not_pass)
{
    const outcome result =
        shell_giving(1, "kmeter plugin check '" TEST_PLUGIN(
                            "faulty") "/faulty.so' -k last_row_unwritten -k declines");
    expect_in(result.out, "FAILS");
    expect_in(result.out, "ran nothing");
    expect_in(result.out, "first on ragged:rows=5,cols=0");
}

Test(conformance, a_precision_leaves_out_the_workloads_that_lack_it)
{
    skip_if_sanitized("its inputs are long");
#define CSR_IN(precision)                                                                          \
    "kmeter plugin check '" BUILD_DIR                                                              \
    "/plugins/cpu_openmp.so' -k csr --set outputs=0 --set 'with={}' --set precision=" precision
    expect_in(shell_giving(0, CSR_IN("c64")).out, "1 of 1 kernels pass");
    expect_in(shell_giving(2, CSR_IN("f16")).err, "no kernel to check in that precision");
    expect_in(shell_giving(2, CSR_IN("f32,f46")).err, "'f46' is no precision");
}

Test(conformance, a_workload_of_a_plugin_has_its_own_suite)
{
    shell_giving(0, "kmeter plugin check '" TEST_PLUGIN("toy") "/toy.so'");
}
