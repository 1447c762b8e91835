/* Fine turns between environments and kernels. */
#include "sandbox.h"

SUITE(turns);

#define PLUGINS(name) " --set plugins='" TEST_PLUGIN(name) "' --set roofline=false"
#define RUN "kmeter run dense:n=9 -o r --set min_time=1ms"
#define TWO " --set 'environments={a: {}, b: {}}'"

static void expect_all(const char *turns, size_t rows, double rounds)
{
    const km_run *run = read_run("r");
    cr_expect_eq(run->rows.count, rows);
    KM_EACH(row, run->rows) {
        cr_expect_eq(row->status, KM_OK, "%s", row->reason);
        cr_expect_str_eq(row->turns, turns);
        cr_expect_eq(row->rounds, rounds);
        cr_expect_eq(km_numbers_parse(&arena, row->round_control_us).count, (size_t)rounds);
    }
}

Test(turns, environments_take_fine_turns_and_the_summary_has_the_verdict)
{
    const char *summary = shell_giving(0, RUN " -k k1 --set rounds=3" TWO PLUGINS("paced")).out;
    expect_all("fine", 2, 3);
    expect_in(summary,
              km_split(&arena, shell("kmeter compare r --by environment").out, "\n").items[0]);
}

Test(turns, kernels_take_them_when_asked)
{
    shell_giving(0, RUN " -k 'k[123]' --set rounds=2 --set turns=fine" PLUGINS("paced"));
    expect_all("fine", 3, 2);
}

Test(turns, environments_do_not_when_told)
{
    shell_giving(0, RUN " -k k1 --set rounds=2 --set turns=round" TWO PLUGINS("paced"));
    expect_all("round", 2, 2);
}

Test(turns, thirty_environments_work)
{
    km_strings names = {0};
    for (int i = 0; i < 30; i++)
        KM_APPEND(&arena, names, km_format(&arena, "e%d: {}", i));
    shell_giving(0, RUN " -k k1 --set rounds=2 --set 'environments={%s}'" PLUGINS("paced"),
                 km_join(&arena, names, ", "));
    expect_all("fine", 30, 2);
}

Test(turns, an_exclusive_device_falls_back_to_rounds_and_says_so)
{
    expect_in(shell_giving(0, RUN " -k exclusive --set rounds=2" TWO PLUGINS("unruly")).err,
              "cannot be set up in 2 workers at once (the device is busy)");
    expect_all("round", 2, 2);
}

Test(turns, suspending_and_waking_all_processes_spoils_nothing)
{
    shell_giving(
        0,
        "UNRULY_LOG=log " RUN " -k stops --set rounds=3 --set timeout=3s" TWO PLUGINS(
            "unruly") " & until [ -s log ]; do sleep 0.01; done; for pause in 0.1 0.1 4; do sleep "
                      "0.1; "
                      "all=\"$! $(pgrep -P $!)\"; kill -STOP $all; sleep $pause; kill -CONT $all; "
                      "done 2>/dev/null; wait $!");
    expect_all("fine", 2, 3);
}

Test(turns, an_environment_without_the_plugin_is_named_and_fails_the_gate)
{
    write_file("c.yaml", "inputs: dense:n=9\nkernels: paced/k1\nenvironments:\n"
                         "  a: &has {plugins: '" TEST_PLUGIN("paced") "'}\n  b: *has\n  c: {}\n");
    expect_in(shell_giving(0, "kmeter run c.yaml -o r" BRIEFLY).err,
              "the environment 'c' has no plugin paced");
    expect_in(shell_giving(1, "kmeter compare r --by environment").out, "Missing, first in 'c'");
    shell_giving(0, "sed -i /unavailable/d r/results.csv"); /* as release 1.0.0 wrote it */
    expect_in(shell_giving(1, "kmeter compare r --by environment").out, "Missing, first in 'c'");
}
