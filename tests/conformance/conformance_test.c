/* Every shipped plugin that can run here passes `kmeter plugin check`. */
#include "sandbox.h"

SUITE(conformance);

/* The sanitizers are slow, so under them a few inputs with a bit of everything must do. FFTW's
 * search takes long, and finds nothing of ours in a second precision. */
static const char *narrowing_for(const char *name)
{
    if (km_equal(name, "fftw_fft"))
        return "--set experiments.2.precision=f32 --set experiments.2.kernels.threads=2";
    if (!SANITIZED)
        return "";
    if (km_equal(name, "opencl_nbody"))
        return "-k naive -k tuned --set inputs=nbody:bodies=257";
    if (km_equal(name, "opencl_memory"))
        return "-k '*/[mp]*' --set inputs=transfer:bytes=4099";
    return "-k '*/[!fnst]*' -k '*/s[!t]*' --set "
           "'inputs=[\"ragged:rows=301,cols=70000,per_row=5,empty=20,long_rows=2,long=2100\", "
           "\"fem:n=3\", \"stencil7:n=5\"]'";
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
