/* The CPU's packed format on each kind of unit. The conformance suite's inputs have few blocks. */
#include "sandbox.h"

SUITE(cpu_blocks);

/* Adds `rows` rows to strips.el. `height` neighbours have the same runs of `width` columns, up to
 * `runs` of them within `span` columns. Only every `every`-th such group has entries. */
static void add_strip(int *first, int rows, int height, int width, int runs, int span, int every)
{
    shell_giving(0,
                 "awk -v first=%d -v rows=%d -v h=%d -v w=%d -v runs=%d -v span=%d -v every=%d "
                 "'BEGIN { for (row = 0; row < rows; row++) { group = int(row / h);"
                 " for (run = group %% 3; run < runs && group %% every == 0; run++)"
                 " for (k = 0; k < w; k++)"
                 " print first + row, (group * 7919 + run * 104729) %% span + k } }' >> strips.el",
                 *first, rows, height, width, runs, span, every);
    *first += rows;
}

static const km_run *run_with(const char *inputs, const char *kernel, const char *precision)
{
    shell("rm -rf r; kmeter run %s --set 'kernels=[{kernel: cpu_openmp/%s}]' --set values=random "
          "--set precision=%s -o r" BRIEFLY,
          inputs, kernel, precision);
    const km_run *run = read_run("r");
    cr_assert_gt(count_right_rows(run), 0);
    return run;
}

Test(cpu_blocks, each_shape_of_block_and_of_long_row_is_right)
{
    int first = 0;
    for (int height = 1; height <= 5; height++)
        for (int width = 1; width <= 3; width++) {
            add_strip(&first, 128, height, width, 6, 3000, 1);    /* narrow indices */
            add_strip(&first, 128, height, width, 6, 70000, 1);   /* wide ones */
            add_strip(&first, 128, height, width, 300, 9000, 64); /* long rows among empty ones */
        }
    add_strip(&first, 2, 2, 700, 1, 100, 1);     /* dense rows */
    add_strip(&first, 1, 1, 1, 60000, 70000, 1); /* a row that threads share */
    run_with("strips.el",
             "blocks, window: 128, threads: 3, isa: [portable, avx2, avx512], "
             "gather: [loads, instruction]",
             "[f32,f64]");
    run_with("strips.el --set 'with={alpha: -2, beta: 0.5}'", "blocks, window: 128, threads: 3",
             "f64");
    run_with("strips.el", "blocks, window: 128, fetch: [far, spread], gather: [loads, instruction]",
             "[f32,f64]");
}

/* `slices` keeps the rows in their order, and so has fewer of them to list. */
static void expect_right_in_another_order(const char *input)
{
    const double in_order = run_with(input, "slices, threads: 1", "f64")->rows.items->memory_bytes;
    cr_expect_gt(run_with(input, "blocks, threads: 1", "f64")->rows.items->memory_bytes, in_order);
    char both[128];
    (void)snprintf(both, sizeof both, "%s --set 'with={alpha: [1, -2], beta: [0, 0.5]}'", input);
    run_with(both, "blocks, threads: 3, window: 100", "f64");
    run_with(input, "blocks, threads: 1, isa: [portable, avx2, avx512]", "[f32,f64]");
}

Test(cpu_blocks, rows_that_pass_over_x_many_times_are_right_in_the_order_of_their_columns)
{
    shell_giving(0, "awk 'BEGIN { for (row = 0; row < 72000; row++) for (k = 0; k < 3; k++)"
                    " print row, row %% 4000 * 40 + int(row / 4000) + k * 300 }' > flows.el");
    expect_right_in_another_order("flows.el");
}

Test(cpu_blocks, rows_that_are_cut_at_stripes_of_x_are_right)
{
    int first = 0;
    add_strip(&first, 1000, 1, 1, 100, 16000, 1);
    add_strip(&first, 64, 1, 1, 3, 16000, 1);     /* rows that stay whole */
    add_strip(&first, 1024, 1, 1, 100, 16000, 8); /* rows among empty ones */
    add_strip(&first, 6, 1, 1, 4000, 16000, 1);   /* long pieces */
    expect_right_in_another_order("strips.el");
}

Test(cpu_blocks, rows_are_right_among_the_hints_that_cold_caches_get)
{
    const char *input = "uniform:rows=20000,per_row=3";
    const double without = run_with(input, "blocks", "f64")->rows.items->memory_bytes;
    const km_run *cold = run_with("uniform:rows=20000,per_row=3 --set cache=cold", "blocks", "f64");
    cr_expect_gt(cold->rows.items->memory_bytes, without + 20000.0 / 8 * 4); /* a column a line */
}

Test(cpu_blocks, column_blocks_are_right_where_they_fetch_a_large_x_ahead)
{
    run_with("ragged:rows=4000,cols=3000000", "column_blocks, threads: 1", "f64");
}

Test(cpu_blocks, a_mesh_takes_under_two_thirds_of_the_bytes_of_csr)
{
    const double csr_bytes = 8.0 * 9 * 22 * 22 * 22;
    const km_run *run = run_with("fem:n=8,dof=3", "blocks", "f32");
    KM_EACH(row, run->rows) {
        cr_expect_lt(row->memory_bytes, csr_bytes * 2 / 3);
        expect_in(row->detail, "gather=");
    }
}
