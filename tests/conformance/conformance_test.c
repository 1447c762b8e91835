/* Every shipped plugin that can run here passes `kmeter plugin check`. */
#include "sandbox.h"

SUITE(conformance);

/* The sanitizers are slow, and f32 has the probes and the most lanes. */
#ifdef __SANITIZE_ADDRESS__
#define PRECISIONS " --set precision=f32"
#else
#define PRECISIONS ""
#endif

static void check(const char *name)
{
    const char *path = km_format(&arena, BUILD_DIR "/plugins/%s.so", name);
    if (!km_exists(path))
        cr_skip_test("%s was not built", name);
    const outcome result =
        shell("OMP_WAIT_POLICY=passive kmeter plugin check '%s'" PRECISIONS, path);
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
CHECK(cuda_memory)
CHECK(cuda_spmv)
CHECK(mkl_spmv)
CHECK(opencl_memory)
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
