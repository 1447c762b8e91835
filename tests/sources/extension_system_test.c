/* A plugin's workload takes sparse matrices and a parameter, with no code for either. */

#include "sandbox.h"

#include "sources/generate.h"

SUITE(extension);

#define KMETER "KMETER_PLUGIN_PATH='" TEST_PLUGIN("row_powers") "' kmeter "
#define RUN KMETER "run --set workload=powers" BRIEFLY " "

static void write_matrix(const char *path, int value)
{
    write_file(path, km_format(&arena, "%s3 3 2\n1 1 %d\n2 1 3\n",
                               BANNER("coordinate real symmetric"), value));
}

Test(extension, it_gets_every_file_format_and_the_collection)
{
    write_file("in/rb.rb",
               "title\n3 1 1 1\nrua 1 1 1 0\n(2I4) (1I4) (1F6.1)\n   1   2\n   1\n   9.0\n");
    write_matrix("in/plain.mtx", 4);
    write_matrix("in/gz.mtx", 5);
    write_matrix("in/xz.mtx", 6);
    write_matrix("member/member.mtx", 7);
    shell_giving(0, "gzip in/gz.mtx && xz in/xz.mtx && mkdir -p site/MM/g && tar czf "
                    "site/MM/g/member.tar.gz member && " RUN "in suitesparse:g/member -o r");
    const km_run *run = read_run("r");
    km_strings totals = {0};
    KM_EACH(row, run->rows)
        KM_APPEND(&arena, totals,
                  km_format(&arena, "%s %s %s %s", row->input, km_status_name(row->status),
                            km_run_extra(run, row, "nnz"), km_run_extra(run, row, "total")));
    cr_expect_str_eq(km_join(&arena, totals, ", "),
                     "gz ok 3 11, plain ok 3 10, rb ok 1 9, xz ok 3 12, member ok 3 13");
}

Test(extension, it_gets_every_generator_and_the_conformance_inputs)
{
    const char *listed = shell_giving(0, KMETER "list | sed -n '/^workload powers/,$p'").out;
    KM_EACH_LISTED(generator, km_matrix_generators)
        expect_in(listed, km_format(&arena, "  %s:", (*generator)->name));
    cr_expect(km_matches("*k *1 to 9 *the power*", listed), "%s", listed);
    const char *checked =
        shell_giving(0, "kmeter plugin check '" TEST_PLUGIN("row_powers") "/row_powers.so'").out;
    cr_expect(km_matches("* 30 * passes*", checked), "%s", checked);
}

Test(extension, its_parameter_is_an_axis_for_rows_comparisons_and_resuming)
{
    write_matrix("m.mtx", 2);
    shell_giving(0, "sleep 0.1; " RUN "m.mtx --set 'with={k: [1, 3]}' -o r");
    const km_run *run = read_run("r");
    const km_row *rows = run->rows.items;
    cr_assert_eq(run->rows.count, 2);
    cr_expect(km_equal(rows[1].parameters, "k=3") && !km_equal(rows[0].case_id, rows[1].case_id));
    cr_expect(km_run_number(run, &rows[0], "total") == 8 &&
              km_run_number(run, &rows[1], "total") == 62);
    cr_expect_eq(rows[0].occupancy, 0.75);
    expect_in(shell_giving(0, "kmeter compare r --by parameters").out, "Against k=1: of 1 case");
    expect_in(shell_giving(0, "kmeter compare r r --where parameters=k=3 --format csv").out,
              ",k=3");
    expect_in(shell_giving(0, KMETER "run -o r --resume --set 'with={k: [1, 2, 3]}'").err,
              "2 cases kept from r, 1 to measure");
    shell_giving(0, "kmeter report r && grep -q 'stored values, k=2' r/report.html");
}

Test(extension, it_gets_reorderings_as_an_axis_that_keeps_the_ids_without_one)
{
    write_matrix("m.mtx", 2);
    shell_giving(0, "sleep 0.1; " RUN "m.mtx ragged:rows=9,cols=30 -o r");
    expect_in(shell_giving(0, KMETER "run -o r --resume --set reorder=none,rcm").err,
              "2 cases kept from r, 2 to measure");
    const km_run *run = read_run("r");
    cr_assert_eq(run->rows.count, 4);
    KM_EACH(row, run->rows)
        cr_expect(row->status == KM_OK && (row->reorder_ms > 0) == km_equal(row->reorder, "rcm"));
    expect_in(shell_giving(0, "kmeter compare r --by reorder").out, "Against none: of 2 cases");
    expect_in(shell_giving(2, RUN "m.mtx --set reorder=rmc").err, "did you mean 'rcm'");
    expect_in(shell_giving(0,
                           "kmeter run --dry-run --set workload=stream stream:op=dot,elements=8 -k "
                           "cpu_openmp/stream --set reorder=rcm,degree")
                  .out,
              "1 case on 1 input");
}

Test(extension, a_second_warning_does_not_replace_the_first)
{
    write_matrix("m.mtx", 2);
    const char *said = shell_giving(0, RUN "m.mtx").err;
    expect_in(said, "m: some rows are empty");
    expect_in(said, "m: their sums are 0");
}
