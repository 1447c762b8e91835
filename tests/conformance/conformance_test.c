/* Every shipped plugin that can run here passes `kmeter plugin check`. */
#include "sandbox.h"

SUITE(conformance);

/* The sanitizers are slow, so under them the SpMV kernels get three inputs with a bit of
 * everything. */
#ifdef __SANITIZE_ADDRESS__
static const char fewer_inputs[] = "-k '*/[!fnst]*' -k '*/s[!t]*' --set "
                                   "'inputs=[\"ragged:rows=301,cols=70000,per_row=5,empty=20,long_"
                                   "rows=2,long=2100\", \"fem:n=3\", \"stencil7:n=5\"]'";
#else
static const char fewer_inputs[] = "";
#endif

/* FFTW's search takes long, and finds nothing of ours in a second precision. */
static const char *narrowing_for(const char *name)
{
    if (km_equal(name, "fftw_fft"))
        return "--set experiments.2.precision=f32 --set experiments.2.kernels.threads=2";
    return strstr(name, "_spmv") || km_equal(name, "cpu_openmp") ? fewer_inputs : "";
}

static void check(const char *name)
{
    const char *path = km_format(&arena, BUILD_DIR "/plugins/%s.so", name);
    if (!km_exists(path))
        cr_skip_test("%s was not built", name);
    const outcome result = shell("kmeter plugin check '%s' %s", path, narrowing_for(name));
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
CHECK(fftw_fft)
CHECK(glsl_nbody)
CHECK(mkl_spmv)
CHECK(opencl_memory)
CHECK(opencl_nbody)
CHECK(opencl_spmv)
CHECK(rsb_spmv)

Test(conformance, a_faulty_kernel_fails_and_one_that_declines_all_does_not_pass)
{
    const outcome result =
        shell_giving(1, "kmeter plugin check '" TEST_PLUGIN(
                            "faulty") "/faulty.so' -k last_row_unwritten -k declines");
    expect_in(result.out, "FAILS");
    expect_in(result.out, "ran nothing");
    expect_in(result.out, "first on ragged:rows=5,cols=0");
}

Test(conformance, a_workload_of_a_plugin_has_its_own_suite)
{
    shell_giving(0, "kmeter plugin check '" TEST_PLUGIN("toy") "/toy.so'");
}
