/* Folders from earlier releases, and from spreadsheets; and selecting their rows. */
#include "sandbox.h"

#include "results/where.h"

SUITE(folder);

#define VERSION_1 SOURCE_DIR "/tests/released/1.0.0/failures"

Test(folder, version_1_opens_whole)
{
    const km_run *run = read_run(VERSION_1);
    cr_expect(run->rows.count == 12 && run->record.complete);
    cr_expect_str_eq(run->rows.items->input, "=sum");

    shell_giving(0, "kmeter report '" VERSION_1 "' -o r.html");
    expect_in(shell("kmeter compare '" VERSION_1 "' --by environment").out, "FAULTY_NOTE");
}

Test(folder, the_ids_of_version_1_are_still_given)
{
    shell_giving(0, "kmeter convert dense:n=3 m.mtx; KMETER_PLUGIN_PATH='" TEST_PLUGIN(
                        "faulty") "' kmeter run m.mtx stencil7:n=3 -k faulty/right -o r" BRIEFLY);
    const km_run *run = read_run("r");
    KM_EACH(row, run->rows)
        expect_in(km_file_text(&arena, VERSION_1 "/results.csv"), row->case_id);
}

Test(folder, what_a_spreadsheet_saves_reads_the_same)
{
    static const char *const saved[] = {
        ("\357\273\277case_id,input,status,time_us,round_times_us,nnz\r\n"
         "c1,'=a,ok,1.5E+00,1.5,2.25\r\n,,,,,\r\n"),
        "case_id;input;status;time_us;round_times_us;nnz\nc1;=a;ok;1,5;1,5;2,25\n",
        ("sep=;\r\n\"case_id\";\"input\";\"status\";\"time_us\";\"round_times_us\";\"nnz\"\r\n"
         "\"c1\";\"'=a\";\"ok\";\"1,5\";1.5;2,25"),
        "nnz\tcase_id\tinput\tstatus\ttime_us\tround_times_us\r2.25\tc1\t=a\tok\t1.5\t1.5\r",
        ",case_id,input,status,time_us,round_times_us,nnz,,\n0,c1,=a,ok,1.5,1.5,2.25,,\n",
    };
    write_file("r/run.json", "{\"format_version\": 1}");
    for (size_t i = 0; i < KM_COUNT(saved); i++) {
        write_file("r/results.csv", saved[i]);
        const km_run *run = read_run("r");
        const km_row *row = run->rows.items;
        cr_expect(run->rows.count == 1 && run->extra_columns.count == 1 && row->time_us == 1.5 &&
                      km_equal(row->input, "=a") && km_equal(row->round_times_us, "1.5") &&
                      km_run_number(run, row, "nnz") == 2.25,
                  "form %zu", i);
    }
}

Test(folder, what_a_spreadsheet_spoils_is_named)
{
    static const char *const spoiled[][2] = {
        {"\377\376c", "results.csv:1: the file is in UTF-16"},
        {"case_id;status;time_us\nc1;ok;1.234,5\n", "results.csv:2: '1.234,5' cannot be a time_us"},
        {"case_id;status;time_us;round_times_us\nc1;ok;12345678;12.3 12.4\n",
         "drop the decimal point"},
        {"case_id,status,time_us\nc1,ok,#VALUE!\n", "'#VALUE!' cannot be a time_us"},
    };
    write_file("r/run.json", "{\"format_version\": 1}");
    for (size_t i = 0; i < KM_COUNT(spoiled); i++) {
        write_file("r/results.csv", spoiled[i][0]);
        expect_in(shell_giving(2, "kmeter report r").err, spoiled[i][1]);
    }
}

Test(folder, where_selects_cases)
{
    static const struct {
        const char *conditions[3];
        size_t rows;
    } selections[] = {{{"nnz>1e2"}, 6},
                      {{" nnz <= 9 "}, 6},
                      {{"nnz=9", "kernel!=n*"}, 4},
                      {{"kernel==faulty/right"}, 4},
                      {{"input='=sum'", "environment=new"}, 3},
                      {{"time_us>0"}, 4},
                      {{"status!=ok"}, 8}};
    for (size_t i = 0; i < KM_COUNT(selections); i++) {
        km_run *run = read_run(VERSION_1);
        assert_ok(km_select_rows(run, 1, km_strings_of(selections[i].conditions), &error));
        cr_expect_eq(run->rows.count, selections[i].rows, "%s", selections[i].conditions[0]);
    }
    expect_in(shell_giving(2, "kmeter report '" VERSION_1 "' --where 'nzn>1'").err,
              "did you mean 'nnz'");
    expect_in(shell_giving(2, "kmeter report '" VERSION_1 "' --where nnz").err, "put it in quotes");
    expect_in(shell_giving(2, "kmeter report '" VERSION_1 "' --where 'nnz>1e9'").err,
              "no case has");
}

Test(folder, where_never_takes_a_cases_partner_away)
{
    km_run *run = read_run(VERSION_1);
    KM_EACH(row, run->rows)
        if (row->status == KM_OK)
            set_rounds(row, km_equal(row->environment, "old") ? 10 : 20, 0.01);
    save_run(run, "r");
    expect_in(
        shell_giving(1, "kmeter compare r --by environment --where 'time_us>15' --where 'nnz>100'")
            .out,
        "takes 100% longer on stencil7:n=3");
}
