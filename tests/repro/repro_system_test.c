/* --confirm and --repro. */
#include "paced_run.h"

#include "repro/scrub.h"

#include <stdlib.h>

SUITE(repro);

static void save_doubtful_pair(void)
{
    km_run *old = paced_run("a", ""),
           *new = paced_run("b", "environments: {default: {env: {PACED_V: 2}}}");
    set_rounds(&new->rows.items[1], 110, 0.4);
    save_run(old, "old");
    save_run(new, "new");
}

Test(repro, confirm_measures_just_the_doubtful_case_in_both_environments)
{
    save_doubtful_pair();
    expect_in(shell("kmeter compare old new --confirm -o again").out,
              "1 of 1 slower or inconclusive cases were measured again");
    const km_run *again = read_run("again");
    cr_assert_eq(again->rows.count, 2);
    cr_expect(km_equal(again->rows.items[0].turns, "fine") &&
              km_equal(again->rows.items[1].kernel, "k2"));
    cr_expect(km_matches("*\"old\"*\"variables\": {*\"new\"*\"PACED_V\": \"2\"*",
                         km_file_text(&arena, "again/run.json")));
}

Test(repro, confirm_measures_an_alarm_again_and_clears_a_false_one)
{
    km_run *run = paced_run("run", "environments: {old: {}, new: {}}");
    pace(run, "new", "k2", 1000, 0.01);
    save_run(run, "r");
    shell_giving(1, "kmeter compare r --by environment --threshold 200%%");
    expect_in(shell_giving(0, "kmeter compare r --by environment --threshold 200%% --confirm").out,
              "4 of 4 slower or inconclusive cases were measured again");
}

Test(repro, confirm_does_not_hold_the_present_against_itself)
{
    km_run *run = paced_run("run", "");
    save_run(run, "new");
    KM_EACH(row, run->rows)
        set_rounds(row, 1e-5, 0.01);
    save_run(run, "old");
    expect_in(shell_giving(1, "kmeter compare old new --where kernel=k1 --confirm -o again").out,
              "are set up alike, so only 'new' was measured again");
    cr_expect_eq(read_run("again")->rows.count, 4);
}

Test(repro, confirm_says_where_an_environment_is_gone)
{
    save_doubtful_pair();
    shell_giving(0, "sed -i 's/\"glibc\": \"/&1./' old/run.json");
    expect_in(shell("kmeter compare old new --confirm -o again").out,
              "'old' cannot be measured again here: its machine glibc was 1.");
    cr_expect_eq(read_run("again")->rows.count, 1);
}

Test(repro, the_folder_runs_elsewhere_and_holds_nothing_private)
{
    km_run *run = paced_run("run", "environments: {was: {}, is: {env: {PACED_DIR: /home/ada/lib, "
                                   "PACED_KEY: hush, PACED_URL: 'ftp://ada:hush@x'}}}");
    pace(run, "is", "k2", 130, 0.01);
    KM_EACH(row, run->rows)
        row->gbytes_s = strtod(km_run_extra(run, row, "nnz"), NULL);
    save_run(run, "r");
    shell_giving(1, "kmeter compare r --by environment --repro bug");
    expect_in(km_file_text(&arena, "bug/README.md"), "# paced/k2 takes 30% longer on \\<b\\>");
    shell_giving(1, "grep -rE 'hush|/home/|ada[:/]' --exclude='*.so' bug");
    shell_giving(1, "kmeter compare bug/old bug/new");
    const outcome result =
        shell("mv bug 'far $away'; rm -r p r ./*.mtx; cd /; \"$OLDPWD\"/far*/run.sh");
    cr_expect_leq(result.status, 1, "%s", result.err);
    const km_run *again = read_run(km_glob(&arena, "far $away", "result-*").items[0]);
    cr_expect(again->rows.count == 2 && again->rows.items->status == KM_OK &&
              km_equal(again->rows.items->case_id, run->rows.items[1].case_id));
}

Test(repro, without_a_regression_there_is_no_folder)
{
    save_run(paced_run("run", ""), "r");
    expect_in(shell_giving(0, "kmeter compare r r --repro bug").err, "was not written");
    cr_expect_not(km_exists("bug"));
}

Test(repro, confirm_does_not_guess_a_hidden_variable)
{
    km_run *run = paced_run("run", "environments: {old: {}, new: {env: {PACED_KEY: 1}}}");
    pace(run, "new", "k1", 110, 0.4);
    save_run(run, "r");
    expect_in(
        shell("kmeter compare r --by environment --where input=dense:n=3 --confirm -o again").out,
        "the value of PACED_KEY was not recorded");
}

Test(repro, scrubbing_takes_homes_and_passwords_and_leaves_other_paths)
{
    shell_giving(0, "mkdir real; ln -s real link");
    const char *here = km_path_real(&arena, ".");
    cr_assert_eq(setenv("HOME", km_path(&arena, here, "link"), 1), 0);
    cr_expect_str_eq(
        km_scrub_text(&arena,
                      km_format(&arena, "%s/real/a:/home/u/b:/opt/root/c -I%s/link/d", here, here)),
        "~/a:~/b:/opt/root/c -I~/d");
    cr_expect_str_eq(km_scrub_text(&arena, "https://a/x,https://u:pw@b/"),
                     "https://a/x,https://b/");
}
