/* Each workload passes a plain right kernel, and catches small slips. */
#include "sandbox.h"

SUITE(slips);

static const km_run *run_slips(const char *input, const char *precisions, size_t least_wrong)
{
    size_t right = 0, wrong = 0;
    shell_giving(1,
                 "KMETER_PLUGIN_PATH='" TEST_PLUGIN(
                     "slips") "' kmeter run %s --set precision=%s -k slips -o r" BRIEFLY,
                 input, precisions);
    const km_run *run = read_run("r");
    KM_EACH(row, run->rows) {
        if (row->status != KM_UNSUPPORTED)
            cr_expect_eq(row->status, km_equal(row->kernel, "right") ? KM_OK : KM_WRONG,
                         "%s in %s: %s", row->kernel, row->precision, row->reason);
        right += row->status == KM_OK;
        wrong += row->status == KM_WRONG;
    }
    cr_expect(right && wrong >= least_wrong);
    return run;
}

Test(slips, nbody_catches_each)
{
    const km_run *run = run_slips("nbody:bodies=90", "f32,f64", 7);
    const km_row *row = row_of(run, "right");
    cr_expect_float_eq(row->gflops * row->time_us * 1e3, 20 * 90 * 90, 1e-2);
    cr_expect_float_eq(km_run_number(run, row, "interactions_s") /
                           km_run_number(run, row, "steps_s"),
                       90 * 90, 1e-2);
}

Test(slips, one_pair_of_36_million_is_found_by_a_probe_in_f32)
{
    skip_if_sanitized("the sanitizers make so many pairs too slow");
    shell_giving(1, "KMETER_PLUGIN_PATH='" TEST_PLUGIN(
                        "slips") "' kmeter run nbody:bodies=6000 --set precision=f32 -k "
                                 "slips/one_pair_less -o r" BRIEFLY);
    expect_in(read_run("r")->rows.items->reason, "masked");
}

Test(slips, fma_catches_each)
{
    run_slips("fma:chains=50,steps=64 fma:chains=50,steps=33", "f32,f64", 10);
}

Test(slips, transfer_catches_each)
{
    const km_run *run = run_slips("transfer:bytes=1003", "u8", 6);
    KM_EACH(row, run->rows)
        if (row->status == KM_OK)
            cr_expect_float_eq(row->gbytes_s * row->time_us * 1e3,
                               strstr(row->input, "both") ? 2006 : 1003, 1e-3);
}

Test(slips, launch_catches_each)
{
    run_slips("launch", "u32", 2);
}

Test(slips, fft_catches_each)
{
    run_slips("fft:points=24,batch=3", "f32,f64", 5);
}
