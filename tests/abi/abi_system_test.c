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

Test(old_binaries, a_product_that_an_old_kernel_cannot_know_is_unsupported)
{
    write_file("c.yaml", "inputs: dense:n=3\nkernels: new_c\nexperiments:\n"
                         "  - {with: {transpose: [false, true], alpha: [1, 2], beta: [0, 1]}}\n"
                         "  - {precision: [f16, c128]}\n");
    shell_giving(
        0, "KMETER_PLUGIN_PATH='" TEST_PLUGIN("frozen_spmv") "' kmeter run c.yaml -o r" BRIEFLY);
    const km_run *run = read_run("r");
    cr_expect_eq(run->rows.count, 10);
    KM_EACH(row, run->rows) {
        const bool is_plain = km_equal(row->parameters, "alpha=1 beta=0 transpose=false") &&
                              km_equal(row->precision, "f64");
        cr_expect_eq(row->status, is_plain ? KM_OK : KM_UNSUPPORTED, "%s", row->parameters);
    }
}
