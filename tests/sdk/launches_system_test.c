/* What gpu/task.h offers works on every API. launches/plugin.c has a kernel for each feature. */
#include "sandbox.h"

SUITE(launches);

static void expect_all_right(const char *api)
{
    const char *folder = km_format(&arena, TEST_PLUGIN("launches_%s"), api);
    if (!km_exists(km_path(&arena, folder, "launches.so")))
        cr_skip_test("this build has no %s", api);
    shell("KMETER_PLUGIN_PATH='%s' kmeter run stream:op=scale,elements=2500 -k launches "
          "--set 'precision=[f32, f64]' -o r" BRIEFLY,
          folder);
    const km_run *run = read_run("r");
    cr_assert_geq(run->rows.count, 10);
    if (run->rows.items->status == KM_UNAVAILABLE)
        cr_skip_test("%s", run->rows.items->reason);
    KM_EACH(row, run->rows)
        cr_expect_eq(row->status, km_equal(row->kernel, "too_many_groups") ? KM_UNSUPPORTED : KM_OK,
                     "%s: %s", row->kernel, row->reason);
}

#define LAUNCH_TEST(api)                                                                           \
    Test(launches, three_dimensions_long_chains_real_arguments_and_libraries_work_on_##api)        \
    {                                                                                              \
        expect_all_right(#api);                                                                    \
    }

LAUNCH_TEST(cuda)
LAUNCH_TEST(opencl)
LAUNCH_TEST(glsl)
