/* Skipped work is never ok, and a fault is blamed on the kernel that has it. */
#include "sandbox.h"

SUITE(unruly);

#define PLUGIN_FILE "'" TEST_PLUGIN("unruly") "/unruly.so'"
#define RUN "UNRULY_LOG=log kmeter run --set plugins=" PLUGIN_FILE " --set roofline=false -o r "
#define SHORT_ROUNDS " --set max_time=0s --set rounds="
/* Waits for the first trace in the log, and puts its number into $id. */
#define AWAIT_TRACE "until [ -s log ]; do sleep 0.01; done; id=$(head -n 1 log | cut -d ' ' -f 2); "
#define IS_ALIVE "grep -qs '^State:.[^Z]' /proc/$id/status"

static void expect_row(const km_run *run, const char *kernel, km_status status, const char *reason)
{
    const km_row *row = row_of(run, kernel);
    cr_expect_eq(row->status, status, "%s: %s", kernel, row->reason);
    expect_in(row->reason, reason);
}

Test(unruly, skipped_work_is_wrong_and_a_dear_call_is_not)
{
    shell_giving(1,
                 RUN "stencil27:n=24 -k good -k dear_calls -k first -k remembers -k lazy -k stale "
                     "--set rounds=1");
    const km_run *run = read_run("r");
    expect_row(run, "good", KM_OK, "");
    expect_row(run, "dear_calls", KM_OK, "");
    expect_row(run, "first", KM_WRONG, "does only the first do it");
    expect_row(run, "remembers", KM_WRONG, "does only the first do it");
    expect_row(run, "lazy", KM_WRONG, "is the work done in write() or verify()");
    expect_row(run, "stale", KM_WRONG, "the first iteration on a new input is wrong");
}

Test(unruly, an_input_that_is_hardly_read_makes_no_rate_impossible)
{
    shell_giving(0, RUN "ragged:rows=1,cols=5000000,per_row=2 -k good --set rounds=1");
}

Test(unruly, many_outputs_show_a_race)
{
    shell_giving(1, RUN "stencil7:n=9 -k unruly/race -k good --set outputs=1000" SHORT_ROUNDS "1");
    expect_row(read_run("r"), "race", KM_WRONG, "1 of 729");
}

Test(unruly, plugin_check_finds_a_race_and_an_overrun)
{
    const char *text =
        shell_giving(1, "kmeter plugin check " PLUGIN_FILE " -k good -k race -k overrun").out;
    cr_expect(
        km_matches("*unruly/good *passes\nunruly/race *FAILS\nunruly/overrun *FAILS\n*", text),
        "%s", text);
    if (!SANITIZED)
        expect_in(text, "is an array written beyond its end");
}

Test(unruly, the_kernel_that_did_the_damage_is_blamed_and_not_its_victim)
{
    shell_giving(1, RUN "dense:n=9 -k good -k vandal -k victim --set seed=1" SHORT_ROUNDS "12");
    const km_run *run = read_run("r");
    expect_row(run, "good", KM_OK, "");
    expect_row(run, "victim", KM_OK, "");
    expect_row(run, "vandal", KM_CRASHED, "unruly/victim passes alone, and fails after it");
    cr_expect_eq(row_of(run, "victim")->rounds, 12);
}

Test(unruly, a_fault_that_comes_and_goes_is_not_blamed_on_a_neighbour)
{
    shell_giving(1, RUN "dense:n=9 -k good -k moody --set seed=1" SHORT_ROUNDS "12");
    const km_run *run = read_run("r");
    expect_row(run, "good", KM_OK, "");
    expect_row(run, "moody", KM_CRASHED, "signal 6");
}

Test(unruly, damage_in_fine_turns_is_no_reason_to_give_them_up)
{
    const outcome result = shell_giving(1, RUN "dense:n=9 -k vandal -k victim --set seed=1 --set "
                                               "'environments={a: {}, b: {}}'" SHORT_ROUNDS "12");
    const km_run *run = read_run("r");
    expect_not_in(result.err, "take turns by rounds");
    KM_EACH(row, run->rows)
        cr_expect_eq(row->status, km_equal(row->kernel, "victim") ? KM_OK : KM_CRASHED);
}

Test(unruly, a_thread_or_a_rounding_mode_does_not_reach_the_next_case)
{
    shell(RUN "dense:n=9 -k good -k unruly/thread -k rounding --set seed=1" SHORT_ROUNDS "12");
    expect_row(read_run("r"), "good", KM_OK, "");
    cr_expect_not(km_exists("log"));
}

Test(unruly, a_daemon_ends_with_its_case)
{
    shell_giving(1, RUN "dense:n=9 -k daemon --set rounds=1; " AWAIT_TRACE IS_ALIVE " || exit 1");
}

Test(unruly, a_daemon_does_not_outlive_a_killed_kmeter)
{
    shell_giving(0, RUN
                 "dense:n=9 -k daemon --set min_time=50s --set max_time=50s & " AWAIT_TRACE IS_ALIVE
                 " && kill -9 $! && export id && "
                 "timeout 20 sh -c \"while " IS_ALIVE "; do sleep 0.01; done\"");
}

Test(unruly, a_suspension_is_no_part_of_a_timeout_or_a_sample)
{
    shell_giving(0, RUN "dense:n=9 -k stops --set rounds=1 --set timeout=3s & " AWAIT_TRACE
                        "sleep 0.1; kill -STOP $! $id; sleep 4; kill -CONT $id $!; wait $!");
    shell_giving(0, "awk -F , 'NR > 1 && $7 + 0 > 3e6 { exit 1 }' r/samples.csv");
}

Test(unruly, a_crash_has_its_true_reason_whatever_signal_state_was_inherited)
{
    skip_if_sanitized("AddressSanitizer turns the signal into an exit status");
    shell_giving(1, "env --ignore-signal=CHLD --block-signal=SEGV " RUN
                    "dense:n=9 -k segfaults -k good" BRIEFLY);
    expect_row(read_run("r"), "segfaults", KM_CRASHED, "signal 11");
}

Test(unruly, a_plugin_that_is_replaced_stops_the_run_and_is_not_resumed)
{
    const outcome result = shell_giving(
        2, "cp " PLUGIN_FILE " p.so; objcopy -R .note.gnu.build-id p.so q.so; "
           "UNRULY_LOG=log kmeter run dense:n=9 -k stops --set plugins=./p.so --set roofline=false "
           "--set rounds=50 -o r & " AWAIT_TRACE "mv q.so p.so; wait $!");
    expect_in(result.err, "p.so' was replaced during the run");
    expect_in(shell_giving(2, "kmeter run --resume -o r").err, "plugin unruly binary was");
}

Test(unruly, values_that_are_subnormal_in_a_precision_are_flagged_there)
{
    write_file("a.mtx", BANNER("coordinate real general") "2 2 2\n1 1 1\n2 2 1e-40\n");
    shell_giving(0, "kmeter run a.mtx -k cpu_openmp/csr --set 'precision=[f32, f64]' -o r" BRIEFLY);
    const km_run *run = read_run("r");
    KM_EACH(row, run->rows)
        cr_expect_eq(km_row_has_flag(row, "subnormal"), km_equal(row->precision, "f32"));
}
