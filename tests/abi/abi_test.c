/* The promise to plugins of ABI 1.0, whose headers are frozen under 1.0/. */
#include "sandbox.h"

SUITE(abi);

extern const size_t layout_today[], layout_frozen[];

Test(abi, every_member_of_1_0_is_where_it_was)
{
    size_t count = 0;
    for (; layout_frozen[count] != SIZE_MAX; count++)
        cr_expect_eq(layout_today[count], layout_frozen[count], "entry %zu", count);
    cr_expect_gt(count, 200);
}

Test(abi, a_plugin_and_its_workload_built_for_1_0_still_pass)
{
    expect_in(shell_giving(0, "kmeter plugin check '" TEST_PLUGIN("frozen") "/frozen.so'").err,
              "built for ABI 1.0");
    shell_giving(0, "KMETER_PLUGIN_PATH='" TEST_PLUGIN(
                        "frozen") "' kmeter run scan:count=9 -o r" BRIEFLY " && kmeter report r");
}
