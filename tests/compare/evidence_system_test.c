/* What widens the intervals of separate runs, and what does not. */
#include "paced_run.h"

SUITE(evidence);

static const char *compare_with(const km_run *new, int status)
{
    shell_giving(0, "rm -rf new");
    save_run(new, "new");
    return shell_giving(status, "kmeter compare old new").out;
}

/* The controls of five rounds on a CPU that is quiet, mostly shared, and shared throughout. */
static const char quiet[] = "13 13 13 13 13", mixed[] = "21 13 21 21 21",
                  shared[] = "21 21 21 21 21";

static void set_all(const km_run *run, double time_us, const char *bests, const char *controls)
{
    pace(run, NULL, "*", time_us, 0.004);
    KM_EACH(row, run->rows) {
        row->round_best = bests;
        row->round_control_us = controls;
    }
}

Test(evidence, a_shared_cpu_is_judged_by_its_best_times)
{
    km_run *run = paced_run("run", "");
    set_all(run, 100, "1 1 1 1 1", quiet);
    save_run(run, "old");
    set_all(run, 200, "1 1 1 1 1", quiet);
    expect_not_in(compare_with(run, 1), "best time");
    set_all(run, 200, "0.5 0.5 1 0.5 1", mixed);
    expect_in(compare_with(run, 0), "12 same");
    set_all(run, 260, "0.5 0.5 1 0.5 1", mixed);
    expect_in(compare_with(run, 1), "takes 30% longer");
}

Test(evidence, a_run_that_never_found_the_cpu_quiet_raises_no_alarm)
{
    km_run *run = paced_run("run", "");
    set_all(run, 100, "1 1 1 1 1", quiet);
    save_run(run, "old");
    set_all(run, 200, "1 1 1 1 1", shared);
    expect_in(compare_with(run, 0), "12 inconclusive");
    set_all(run, 200, "1 1 1 1 1", mixed); /* the kernel's other thread was always disturbed */
    expect_in(compare_with(run, 0), "12 inconclusive");
    set_all(run, 500, "1 1 1 1 1", shared);
    compare_with(run, 1);
}

static void set_exchanges(const km_run *run, const char *exchanges)
{
    KM_EACH(row, run->rows)
        row->round_exchange_us = exchanges;
}

Test(evidence, cpus_that_shared_no_cache_throughout_raise_no_alarm)
{
    km_run *run = paced_run("run", "");
    set_all(run, 100, "1 1 1 1 1", quiet);
    set_exchanges(run, "0.11 0.11 0.11 0.11 0.11");
    save_run(run, "old");
    set_all(run, 170, "1 1 1 1 1", quiet);
    set_exchanges(run, "0.12 0.11 0.13 0.11 0.12");
    compare_with(run, 1);
    set_exchanges(run, "0.44 0.44 0.44 0.44 0.44");
    expect_in(compare_with(run, 0), "12 inconclusive");
}

Test(evidence, another_card_is_named_and_widens_the_interval)
{
    km_run *run = paced_run("run", "");
    KM_EACH(row, run->rows)
        row->device_id = "GPU-1";
    save_run(run, "old");
    pace(run, NULL, "*", 108, 0.01);
    compare_with(run, 1);
    KM_EACH(row, run->rows)
        row->device_id = "GPU-2";
    expect_in(compare_with(run, 0), "is another physical card: GPU-1 became GPU-2");
}

static void tune(km_row *row, double time_us, const char *detail, const char *choices)
{
    set_rounds(row, time_us, 0.004);
    row->detail = detail;
    row->round_choices = choices;
    row->round_setup_ms = *choices ? row->round_setup_ms : "1";
}

Test(evidence, a_changed_choice_in_an_old_folder_gets_the_allowance)
{
    km_run *run = paced_run("run", "");
    tune(run->rows.items, 100, "a", "");
    save_run(run, "old");
    tune(run->rows.items, 128, "a", "");
    compare_with(run, 1);
    tune(run->rows.items, 128, "b", "");
    expect_in(compare_with(run, 0), "'a' became 'b'");
    tune(run->rows.items, 200, "b", "");
    compare_with(run, 1);
}

Test(evidence, a_changed_choice_of_a_steady_tuner_is_a_loss)
{
    km_run *run = paced_run("run", "");
    tune(run->rows.items, 100, "a", "1 1 1 1 1");
    save_run(run, "old");
    tune(run->rows.items, 128, "b", "1 1 1 1 1");
    expect_in(compare_with(run, 1), "'a' became 'b'");
    run->rows.items->round_times_us = "128 100 128 128 100";
    run->rows.items->round_choices = "1 2 1 1 2";
    compare_with(run, 0);
}

Test(evidence, the_detectable_loss_is_found_and_half_of_it_is_not)
{
    km_run *run = paced_run("run", "");
    pace(run, NULL, "*", 100, 0.1);
    save_run(run, "old");
    const char *claim = strstr(compare_with(run, 0), "could have detected a loss of ");
    cr_assert(claim);
    const double percent = strtod(claim + strlen("could have detected a loss of "), NULL);
    pace(run, NULL, "k1", 100 + percent, 0.1);
    compare_with(run, 1);
    pace(run, NULL, "k1", 100 + percent / 2, 0.1);
    compare_with(run, 0);
}

Test(evidence, the_report_and_compare_give_one_answer)
{
    km_run *run = paced_run("run", "");
    KM_EACH(row, run->rows)
        row->round_times_us =
            km_equal(row->kernel, "k2") ? "50 150 60 140 55" : row->round_times_us;
    save_run(run, "r");
    const km_strings words = km_split(
        &arena, shell_giving(0, "kmeter compare r --by kernel | grep -m1 k2 | tr -d x").out, " ");
    cr_assert(words.count > 6 && km_equal(words.items[6], "inconclusive"));
    shell_giving(0, "kmeter report r");
    expect_in(km_file_text(&arena, "r/report.html"),
              km_format(&arena,
                        "inconclusive, at <strong>%s×</strong> the speed of paced/k1 over 4 inputs "
                        "(%s× to %s×; 0 won",
                        words.items[2], words.items[3], words.items[5]));
}
