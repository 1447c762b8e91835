/* Plugins that were built against the frozen headers of ABI 1.0 and 1.1 load and run. */
#include "sandbox.h"

SUITE(old_binaries);

Test(old_binaries, a_plugin_and_its_workload_built_for_1_0_still_pass)
{
    expect_in(shell_giving(0, "kmeter plugin check '" TEST_PLUGIN("frozen") "/frozen.so'").err,
              "built for ABI 1.0");
    shell_giving(0, "KMETER_PLUGIN_PATH='" TEST_PLUGIN(
                        "frozen") "' kmeter run scan:count=9 -o r" BRIEFLY " && kmeter report r");
}

Test(old_binaries, a_plugin_built_for_1_1_keeps_its_sensors_and_its_report)
{
    const char *folder = TEST_PLUGIN("frozen_1_1");
    expect_in(shell_giving(0, "kmeter plugin check '%s/frozen_1_1.so'", folder).err,
              "built for ABI 1.1");
    shell_giving(
        0,
        "KMETER_PLUGIN_PATH='%s' kmeter run negate:count=900 --set energy=true -o r" BRIEFLY
        " && kmeter report r",
        folder);
    const km_row *row = row_of(read_run("r"), "loop");
    cr_expect(row->status == KM_OK && km_row_has_flag(row, "hot") && row->energy_j > 0);
    shell_giving(0, "grep -q '\"speed_column\": *\"time_us\"' r/run.json && "
                    "grep -q '\"size_column\": *\"count\"' r/run.json && "
                    "grep -q 'a sign is 1 FLOP' r/*.html");
}
