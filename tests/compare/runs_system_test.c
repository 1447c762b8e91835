/* Comparing two runs. */
#include "paced_run.h"

#include <jansson.h>

SUITE(runs);

/* Saves a run as "old", and returns it for changing. */
static km_run *old_run(void)
{
    km_run *run = paced_run("run", "");
    save_run(run, "old");
    return run;
}

static outcome compare_with(const km_run *new, int status, const char *flags)
{
    shell_giving(0, "rm -rf new");
    save_run(new, "new");
    return shell_giving(status, "kmeter compare old new %s", flags);
}

Test(runs, equal_runs_are_the_same)
{
    const outcome result = compare_with(old_run(), 0, "--strict");
    cr_expect(km_starts_with(result.out, "No regression found: of 12 cases, 12 same"), "%s",
              result.out);
}

Test(runs, a_carried_row_is_not_held_against_itself)
{
    km_run *run = old_run();
    KM_EACH(row, run->rows)
        row->flags = KM_CARRIED;
    expect_in(compare_with(run, 1, "").out, "was carried over, so nothing was compared");
    pace(run, NULL, "k2", 70, 0.01);
    expect_in(compare_with(run, 0, "--strict").out,
              "of 4 cases, 4 faster, at a threshold of 5%; 8 more carried over, and not compared.");
    expect_in(compare_with(run, 0, "--format csv").out, ",carried,");
}

Test(runs, a_skip_that_became_a_failure_is_a_warning)
{
    km_run *run = paced_run("run", "");
    run->rows.items->status = KM_UNSUPPORTED;
    save_run(run, "old");
    expect_not_in(compare_with(run, 0, "").out, "Warning");
    run->rows.items->status = KM_CRASHED;
    expect_in(compare_with(run, 0, "").out, "Warning: 1 case was skipped before, and now fails");
}

Test(runs, a_slower_kernel_is_named_with_what_differs_most_suspicious_first)
{
    km_run *run = old_run();
    pace(run, NULL, "k2", 130, 0.01);
    pace(run, NULL, "k3", 70, 0.01);
    km_environment_record *environment = run->record.environments.items;
    km_dictionary_set(&arena, &run->record.machine, "kernel", "Linux 99");
    km_dictionary_set(&arena, &environment->variables, "PACED_SLOW", "k2");
    km_dictionary_set(&arena, &km_find_plugin(environment, "paced")->libraries, "/opt/libblas.so.4",
                      "0123456789abcdef");
    const char *text = compare_with(run, 1, "").out;
    cr_expect(
        km_starts_with(text, "Slower: paced/k2 f64 takes 30% longer over 4 inputs (+26% to +34%)."),
        "%s", text);
    cr_expect(km_matches("*variable PACED_SLOW*(unset)*k2*library libblas*libblas.so.4*machine "
                         "kernel*By kernel*k2*slower*k1*same*k3*faster*Worst cases*",
                         text),
              "%s", text);
    expect_in(text, "4 of the 4 slow cases have kernel k2, and 0 of the 8 others do");
    compare_with(run, 0, "--threshold 40%");
}

Test(runs, slow_cases_that_share_a_size_are_told_by_it)
{
    km_run *run = old_run();
    KM_EACH(row, run->rows)
        set_rounds(row, km_matches("dense:n=[45]", row->input) ? 150 : 100, 0.01);
    expect_in(compare_with(run, 1, "").out, "6 of the 6 slow cases have rows of at least 4");
}

Test(runs, a_slowdown_of_everything_is_not_divided_out)
{
    km_run *run = paced_run("run", "");
    run->record.control = &(km_control_record){100, 100};
    save_run(run, "old");
    pace(run, NULL, "*", 130, 0.01);
    expect_not_in(compare_with(run, 1, "").out, "moved");
    run->record.control = &(km_control_record){130, 130};
    const char *text = compare_with(run, 0, "").out;
    expect_in(text, "The machine itself seems to have moved");
    cr_expect(km_matches("*paced/k1 f64  +30% *inconclusive*", text), "%s", text);
    compare_with(run, 1, "--strict");
}

Test(runs, a_case_that_stops_passing_fails_the_gate)
{
    km_run *run = old_run();
    run->rows.items[0].status = KM_WRONG;
    expect_in(compare_with(run, 1, "--allow-missing").out, "Newly failing");
    expect_in(shell_giving(0, "kmeter compare new old").out, "Newly passing");
    run->rows.items[0].status = KM_UNAVAILABLE;
    expect_in(compare_with(run, 1, "").out, "Newly skipped");
    compare_with(run, 0, "--allow-missing");
    run->rows.items[0] = run->rows.items[--run->rows.count];
    expect_in(compare_with(run, 1, "").out, "Only on the old side");
    compare_with(run, 0, "--allow-missing");
}

Test(runs, set_up_is_compared_but_is_no_gate)
{
    km_run *run = old_run();
    KM_EACH(row, run->rows)
        row->round_setup_ms = "2 2 2 2 2";
    expect_in(compare_with(run, 0, "").out, "slower +100%");
}

Test(runs, runs_with_no_case_in_common_are_a_wrong_request)
{
    km_run *run = old_run();
    KM_EACH(row, run->rows)
        row->case_id = km_format(&arena, "%sx", row->case_id);
    expect_in(compare_with(run, 2, "").err, "no case in common");
}

Test(runs, every_format_has_the_figures_and_keeps_names_as_text)
{
    km_run *run = old_run();
    pace(run, NULL, "k2", 130, 0.01);
    expect_in(compare_with(run, 1, "--format markdown").out, "| \\<b\\>\\$(x) \\`y\\` |");
    expect_in(compare_with(run, 1, "--format csv").out, ",slower,1.3,");
    const char *reason = run->rows.items->reason = "a \"b\" \\ \n\u00df";
    json_t *json = json_loads(compare_with(run, 1, "--format json").out, 0, NULL);
    cr_expect(json_is_true(json_object_get(json, "fails")) &&
              json_array_size(json_object_get(json, "cases")) == 12);
    cr_expect_float_eq(json_number_value(json_object_get(
                           json_array_get(json_object_get(json, "kernels"), 1), "ratio")),
                       1.3, 1e-6);
    cr_expect_str_eq(json_string_value(json_object_get(
                         json_array_get(json_object_get(json, "cases"), 0), "reason")),
                     reason);
    json_decref(json);
}

Test(runs, a_broken_baseline_does_not_pass_the_gate)
{
    km_run *run = paced_run("run", "");
    save_run(run, "new");
    KM_EACH(row, run->rows)
        row->status = KM_UNAVAILABLE;
    save_run(run, "old");
    expect_in(shell_giving(1, "kmeter compare old new --allow-missing").out,
              "nothing was compared");
}

Test(runs, an_input_that_turned_unreadable_fails_although_its_id_changed)
{
    km_run *run = old_run();
    run->rows.items[0].status = KM_BAD_INPUT;
    run->rows.items[0].case_id = "another";
    const char *text = compare_with(run, 1, "--allow-missing").out;
    expect_in(text, "1 case that passed now fails");
    expect_not_in(text, "Only on");
}

Test(runs, a_threshold_that_could_be_a_share_is_refused)
{
    expect_in(compare_with(old_run(), 2, "--threshold 0.5").err, "such as 5%");
}
