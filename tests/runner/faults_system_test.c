/* Faulty kernels get the right status, and cost no other case. */
#include "sandbox.h"

#include <math.h>

SUITE(faults);

#define FAULTY "KMETER_PLUGIN_PATH='" TEST_PLUGIN("faulty") "' kmeter run "

Test(faults, each_fault_is_caught_and_costs_only_its_own_case)
{
    static const struct {
        const char *kernel;
        km_status status;
        const char *reason;
    } expected[] = {
        {"right", KM_OK, ""},
        {"honest_clock", KM_OK, ""},
        {"prints", KM_OK, ""},
        {"declines", KM_UNSUPPORTED, "=not today, \"thanks\""},
        {"unwritten", KM_WRONG, "never written; 64 of 64"},
        {"last_row_unwritten", KM_WRONG, "y[63] is NaN or was never written; 1 of 64"},
        {"nan", KM_WRONG, "y[32] is NaN"},
        {"wrong_column", KM_WRONG, "1 of 64"},
        {"transposed", KM_WRONG, "are wrong"},
        {"f32_as_f64", KM_WRONG, "are wrong"},
        {"dropped_entry", KM_WRONG, "1 of 64"},
        {"first_call_only", KM_WRONG, "never written"},
        {"ignores_count", KM_WRONG, "time does not grow"},
        {"fast_clock", KM_WRONG, "the device's clock"},
        {"crashes", KM_CRASHED, "signal 9"},
        {"exits", KM_CRASHED, "exited with status"},
        {"aborts_in_setup", KM_CRASHED, "during set-up"},
        {"hangs", KM_TIMED_OUT, "no answer within 8.00 s"},
        {"errs", KM_ERROR, "flux capacitor"},
    };
    const outcome result =
        shell_giving(1, FAULTY "stencil7:n=4 -k faulty -o r --set rounds=2 --set max_time=0s --set "
                               "roofline=false --set timeout=8s");
    const km_run *run = read_run("r");
    for (size_t i = 0; i < KM_COUNT(expected); i++) {
        const km_row *row = row_of(run, expected[i].kernel);
        cr_expect_eq(row->status, expected[i].status, "%s: %s", row->kernel, row->reason);
        expect_in(row->reason, expected[i].reason);
        cr_expect_eq(isnan(row->time_us) && isnan(row->gflops) &&
                         !*km_run_extra(run, row, "gflops_2nnz"),
                     row->status != KM_OK, "%s", row->kernel);
    }
    expect_not_in(result.out, "chatter");
    expect_in(km_file_text(&arena, "r/worker.log"), "chatter");
}

Test(faults, long_row_with_one_entry_dropped_is_wrong)
{
    shell_giving(1, FAULTY "ragged:rows=1,cols=100000,long_rows=1,long=100000 -k "
                           "faulty/dropped_entry -k faulty/right --set precision=f32 -o r" BRIEFLY);
    const km_run *run = read_run("r");
    cr_expect(row_of(run, "dropped_entry")->status == KM_WRONG &&
              row_of(run, "right")->status == KM_OK);
    expect_in(row_of(run, "dropped_entry")->reason, "masked");
}

Test(faults, a_tuned_kernel_replays_its_choice_or_is_flagged)
{
    shell_giving(0, FAULTY "dense:n=9 -k faulty/replays -k faulty/forgets -o r --set rounds=3 "
                           "--set max_time=0s --set roofline=false");
    const km_run *run = read_run("r");
    expect_not_in(row_of(run, "replays")->flags, "choice_varied");
    expect_in(row_of(run, "forgets")->flags, "choice_varied");
    cr_expect_eq(km_numbers_parse(&arena, row_of(run, "replays")->round_setup_ms).count, 1);
}

Test(faults, a_kernel_that_cannot_evict_is_not_measured_as_cold)
{
    shell_giving(2, FAULTY "dense:n=9 -k faulty/right --set cache=cold -o r" BRIEFLY);
    cr_expect_eq(read_run("r")->rows.items->status, KM_UNSUPPORTED);
}

Test(faults, an_interrupt_keeps_what_was_measured_and_leaves_no_worker)
{
    write_file("c.yaml", "experiments:\n- {inputs: 'dense:n=9', kernels: faulty/right, rounds: "
                         "10000}\nmax_time: 0s");
    const outcome result = shell_giving(
        143, "mkdir bin; cp '" BUILD_DIR "/kmeter' bin; KMETER_PLUGIN_PATH='" TEST_PLUGIN(
                 "faulty") "' bin/kmeter run c.yaml -o r & runner=$!\n"
                           "until [ \"$(cat r/samples.csv | wc -l)\" -gt 9 ]; do sleep 0.05; done; "
                           "kill $runner; wait $runner");
    expect_in(result.err, "interrupted");
    const km_run *run = read_run("r");
    expect_in(run->rows.items->flags, "interrupted");
    cr_expect_not(run->record.complete);
    shell_giving(1, "ls -l /proc/[0-9]*/exe 2>&1 | grep \"$PWD/bin/kmeter\"");
}
