/* Campaigns that stop and go on. */
#include "sandbox.h"

SUITE(resume);

#define RUN                                                                                        \
    "KMETER_PLUGIN_PATH='" TEST_PLUGIN("paced") "':'" TEST_PLUGIN("faulty") "' kmeter run" BRIEFLY \
                                                                            " "
#define ENDLESS RUN "dense:n=9 -k paced/k1 --set rounds=10000 "
#define AWAIT_ROUNDS "until [ \"$(cat r/pending.csv | wc -l)\" -gt 3 ]; do sleep 0.02; done; "

Test(resume, kills_and_full_disks_lose_and_double_nothing)
{
    expect_in(shell_giving(0,
                           "KMETER='" BUILD_DIR "/kmeter' KMETER_PLUGIN_PATH='" TEST_PLUGIN(
                               "paced") "' '" SOURCE_DIR "/scripts/torture' %s",
                           SANITIZED ? "2 2" : "6 4")
                  .err,
              "no case lost");
}

Test(resume, only_what_is_missing_is_measured)
{
    shell_giving(0, "kmeter convert dense:n=5 m.mtx; sleep 0.1; " RUN
                    "m.mtx dense:n=3 -k paced/k1 -o r --resume; cp r/results.csv before");
    expect_in(shell_giving(0, RUN "-o r --resume").err, "2 cases kept from r, 0 to measure");
    shell_giving(0, "cmp before r/results.csv");
    expect_in(shell_giving(0, RUN "dense:n=4 m.mtx dense:n=3 -k 'paced/k[12]' -o r --resume").err,
              "4 to measure");
    shell_giving(1, "grep -vxFf r/results.csv before");
    const km_run *run = read_run("r");
    cr_expect(run->rows.count == 6 && run->record.complete && run->record.inputs.count == 3);
    for (size_t i = 0; i < run->rows.count; i += 2)
        cr_expect_str_eq(run->rows.items[i].input, run->rows.items[i + 1].input);
}

Test(resume, a_kernel_glob_picks_from_the_folders_config_and_leaves_it_whole)
{
    shell_giving(0, RUN "dense:n=3 dense:n=4 -k 'paced/k[12]' -o r --deadline 1ms");
    const char *said = shell_giving(0, RUN "-o r --resume -k k1").err;
    expect_in(said, "measuring 2 cases into r");
    expect_not_in(said, "takes its place");
    cr_expect(read_run("r")->rows.count == 2 && !read_run("r")->record.complete);
    said = shell_giving(2, RUN "-o r --resume -k k3").err;
    expect_in(said, "-k 'k3' names no kernel of the config");
    expect_not_in(said, "measuring");
    expect_in(shell_giving(0, RUN "-o r --resume").err, "2 cases kept from r, 2 to measure");
    cr_expect(read_run("r")->record.complete);
}

Test(resume, a_narrower_config_says_what_it_gives_up)
{
    shell_giving(0, RUN "dense:n=3 dense:n=4 -k 'paced/k[12]' -o r");
    expect_in(shell_giving(0, RUN "dense:n=5 -k 'paced/k[12]' -o r --resume").err,
              "takes its place");
    cr_expect_eq(read_run("r")->rows.count, 6);
    expect_in(shell_giving(0, RUN "--from r --rerun k1 -o next").err,
              "the config lacks 2 of the cases");
}

Test(resume, a_kill_keeps_each_round_and_the_next_run_adds_to_them)
{
    shell_giving(137, ENDLESS "-o r 2>/dev/null & " AWAIT_ROUNDS "kill -9 $!; wait $!");
    const km_row *before = read_run("r")->rows.items;
    cr_assert(before->rounds >= 3 && km_row_has_flag(before, KM_INTERRUPTED));
    expect_in(shell("kmeter compare r r").out, "is incomplete");
    shell_giving(0,
                 "printf 'c12,spmv,\"half a\\nrow' >>r/pending.csv; printf "
                 "'%s,default,9999,1,1,1,1\\r\\nc1' >>r/samples.csv",
                 before->case_id);
    shell_giving(0, ENDLESS "-o r --resume --set rounds=%.0f", before->rounds + 2);
    const km_row *after = read_run("r")->rows.items;
    cr_expect(after->rounds == before->rounds + 2 &&
              km_starts_with(after->round_times_us, before->round_times_us) &&
              !km_row_has_flag(after, KM_INTERRUPTED) && !km_exists("r/pending.csv"));
    cr_expect_eq((double)km_split(&arena, km_file_text(&arena, "r/samples.csv"), "\n").count,
                 after->samples + 1);
}

Test(resume, a_second_runner_is_refused_and_the_first_prints_how_to_go_on)
{
    const outcome result =
        shell_giving(143, ENDLESS "-o r --set \"name=it's\" & " AWAIT_ROUNDS ENDLESS
                                  "-o r --resume; kill $!; wait $!");
    expect_in(result.err, "another kmeter is at work in 'r'");
    expect_in(result.err, "Go on with: kmeter run --resume --set rounds=1");
    expect_in(result.err, "-o r --set 'name=it'\\''s'");
}

Test(resume, a_deadline_stops_cleanly)
{
    expect_in(shell_giving(0, ENDLESS "-o r --deadline 1s").err, "the deadline has come");
    cr_expect(!read_run("r")->record.complete && !km_exists("r/pending.csv"));
}

Test(resume, failures_are_repeated_only_on_request)
{
    shell_giving(1, "echo junk >m.mtx; sleep 0.1; " RUN
                    "m.mtx dense:n=9 -k faulty/right -k faulty/nan -o r");
    expect_in(shell_giving(1, RUN "-o r --resume").err, "0 to measure");
    expect_in(shell_giving(1, RUN "-o r --retry-failed").err, "1 case kept from r, 3 to measure");
    shell_giving(1, "kmeter convert dense:n=8 m.mtx; " RUN "-o r --resume");
    const km_run *run = read_run("r");
    cr_expect_eq(run->rows.count, 4);
    KM_EACH(row, run->rows)
        cr_expect_eq(row->status, km_equal(row->kernel, "nan") ? KM_WRONG : KM_OK);
}

Test(resume, a_changed_driver_library_or_variable_is_refused_with_the_difference)
{
    static const char *const edits[][2] = {
        {"s/\"isa\": \"[a-z0-9]*\"/\"isa\": \"mmx\"/", "device cpu0 isa was mmx, and is now"},
        {"s/\\(libhwloc.*\": \"\\)/\\1abc/", "library libhwloc was"},
        {"s/\"passive\"/\"active\"/", "variable OMP_WAIT_POLICY was active, and is now passive"}};
    shell_giving(0, RUN "dense:n=3 -k cpu_openmp/csr -o first");
    for (size_t i = 0; i < KM_COUNT(edits); i++) {
        expect_in(
            shell_giving(2,
                         "rm -rf r kept; cp -r first r; sed -i '%s' r/run.json; cp -r r kept; " RUN
                         "dense:n=4 -k cpu_openmp/csr -o r --resume",
                         edits[i][0])
                .err,
            edits[i][1]);
        shell_giving(0, "diff -r r kept");
    }
}

Test(resume, a_plugin_that_has_lost_its_device_is_a_change_too)
{
    if (shell("kmeter run launch:mode=queued -o probe" BRIEFLY).status)
        cr_skip_test("there is no OpenCL device");
    write_file("c.yaml", "workload: launch\ninputs: launch\nplugins: '" TEST_PLUGIN("slips") "'\n");
    shell_giving(1, RUN "c.yaml launch:mode=queued -o r");
    expect_in(shell_giving(2, "OCL_ICD_VENDORS=/nowhere " RUN "c.yaml -o r --resume").err,
              "opencl_memory ran then, and now cannot");
}

Test(resume, an_input_without_scratch_space_leaves_the_run_incomplete_and_is_tried_again)
{
    shell_giving(1, "ulimit -f 2000; " RUN "dense:n=3 dense:n=900 -k paced/k1 -o r");
    cr_expect(!read_run("r")->record.complete);
    expect_in(shell_giving(0, RUN "-o r --resume").err, "1 to measure");
    cr_expect(read_run("r")->record.complete && read_run("r")->rows.count == 2);
}

Test(resume, on_another_host_a_half_done_input_starts_over)
{
    shell_giving(143, ENDLESS "-o r & " AWAIT_ROUNDS "kill $!; wait $!");
    expect_in(shell_giving(0, "sed -i 's/\"host\": \"/&other-/' r/run.json; sed -i "
                              "'s/,default,/&other-/' r/results.csv; " ENDLESS
                              "-o r --resume --set rounds=2")
                  .err,
              "start over");
    cr_expect_eq(read_run("r")->rows.items->rounds, 2);
}

Test(resume, an_edited_kernel_is_measured_again_and_the_rest_carried_over)
{
    shell_giving(0, RUN "dense:n=3 dense:n=4 -k paced/k1 -k faulty/right -o old; sed -i "
                        "'s/\\(paced.so\": \"\\)/\\1abc/' old/run.json; cp -r old kept");
    expect_in(shell_giving(2, RUN "--from old --rerun faulty -o r").err, "plugin paced binary was");
    expect_in(shell_giving(2, RUN "--from old --rerun k9 -o r").err, "names no kernel");
    shell_giving(0, RUN "--from old --rerun 'paced/*' -o r && diff -r old kept");
    const km_run *old = read_run("old"), *new = read_run("r");
    double samples = 0;
    cr_expect(new->rows.count == 4 && new->record.complete);
    KM_EACH(row, new->rows) {
        cr_expect_eq(km_row_has_flag(row, "carried"), km_equal(row->kernel, "right"));
        samples += row->samples;
    }
    cr_expect_eq(row_of(old, "right")->time_us, row_of(new, "right")->time_us);
    cr_expect_eq((double)km_split(&arena, km_file_text(&arena, "r/samples.csv"), "\n").count,
                 samples + 1);
    shell_giving(0, RUN
                 "dense:n=3 dense:n=5 -k paced/k1 -k faulty/right --from old --rerun k1 -o grown");
    cr_expect(!read_run("grown")->record.complete);
}

Test(resume, a_dry_run_estimates_time_and_disk)
{
    const char *shown = shell_giving(0, RUN "stencil27:n=400 -k paced/k1 --dry-run").out;
    expect_in(shown, "Time: roughly");
    expect_in(shown, "41.5 GB under TMPDIR");
}

Test(resume, in_process_runs_one_case_without_a_worker)
{
    expect_in(shell_giving(2, RUN "dense:n=9 -k paced --in-process").err, "these are 6");
    shell_giving(0, RUN "dense:n=9 -k paced/k1 --in-process -o r");
    cr_expect(km_row_has_flag(read_run("r")->rows.items, "in_process"));
    shell_giving(134, RUN "dense:n=9 -k faulty/aborts_in_setup --in-process; exit $?");
}
