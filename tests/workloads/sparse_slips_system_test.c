/* spmv's parameters and precisions, spmm and cg each pass a plain right kernel, and catch slips. */
#include "sandbox.h"

SUITE(sparse_slips);

#define SHORT_ROWS "ragged:rows=90,cols=70,per_row=5,empty=20,complex=1"
#define LONG_ROW "ragged:rows=3,cols=9000,long_rows=1,long=9000,complex=1"

/* Each of `slips` must be wrong in every case that it has, and `right` in none. */
static const km_run *expect_caught(const char *arguments, const char *slips)
{
    const char *kernels = "-k sparse_slips/right";
    const km_strings names = km_split(&arena, slips, " ");
    KM_EACH(name, names)
        kernels = km_format(&arena, "%s -k sparse_slips/%s", kernels, *name);
    shell_giving(names.count > 0,
                 "rm -rf r; KMETER_PLUGIN_PATH='" TEST_PLUGIN(
                     "sparse_slips") "' kmeter run %s %s -o r" BRIEFLY,
                 arguments, kernels);
    const km_run *run = read_run("r");
    km_strings caught = {0};
    KM_EACH(row, run->rows) {
        if (km_equal(row->kernel, "right") || row->status != KM_UNSUPPORTED)
            cr_expect_eq(row->status, km_equal(row->kernel, "right") ? KM_OK : KM_WRONG,
                         "%s in %s with %s: %s", row->kernel, row->precision, row->parameters,
                         row->reason);
        if (row->status == KM_WRONG)
            km_add_once(&arena, &caught, row->kernel);
    }
    cr_expect_eq(caught.count, names.count);
    return run;
}

static double flops_of(const km_row *row)
{
    return row->gflops * row->time_us * 1e3;
}

Test(sparse_slips, half_and_complex_numbers_catch_each)
{
    expect_caught(SHORT_ROWS " --set precision=f16,bf16,c64,c128",
                  "drops_an_entry conjugates sums_in_half");
}

Test(sparse_slips, an_entry_of_a_long_row_is_found_by_a_probe)
{
    expect_caught(LONG_ROW " --set precision=bf16,c64 --set with.beta=0.5", "drops_an_entry");
    expect_caught(LONG_ROW " --set precision=f32 --set workload=spmm --set with.k=5",
                  "drops_an_entry");
}

Test(sparse_slips, scaled_and_transposed_products_catch_each)
{
    expect_caught(SHORT_ROWS
                  " --set precision=f32 --set 'with={transpose: [no, yes], alpha: 1e-5, beta: -3}'",
                  "drops_an_entry forgets_alpha");
    expect_caught(SHORT_ROWS " --set with.beta=0.5", "skips_empty_rows");
    expect_caught(SHORT_ROWS " --set with.alpha=2", "reads_y_without_beta");
}

Test(sparse_slips, spmm_catches_each)
{
    expect_caught(
        SHORT_ROWS
        " --set workload=spmm --set precision=f32,f16 --set 'with={k: 17, layout: [row, column]}'",
        "drops_an_entry one_column_less one_tile_twice other_layout");
}

Test(sparse_slips, cg_catches_each)
{
    const km_run *run = expect_caught("stencil7:n=9 --set workload=cg --set precision=f32,f64",
                                      "drops_an_entry one_step_less steepest_descent");
    const km_row *row = row_of(run, "right");
    cr_expect(km_row_has_flag(row, "made_spd") && !km_row_has_flag(row, "partly_checked"));
    cr_expect_float_eq(flops_of(row), 20 * (2 * km_run_number(run, row, "nnz") + 9 * 729), 1);
}

Test(sparse_slips, cg_keeps_a_matrix_only_if_it_is_known_to_be_definite)
{
    static const struct {
        const char *entries;
        bool is_changed;
    } matrices[] = {
        {"2 -1 0 -1 2 -1 0 -1 2", false}, /* weakly dominant in the middle */
        {"1 -1 0 -1 1 0 0 0 5", true}, /* singular: nothing links the first two rows to the third */
        {"2 -1 0 -1 2 -1 0 -0.5 2", true}, {"2 3 0 3 2 0 0 0 1", true}, {"0 0 0 0 0 0 0 0 0", true},
    };
    for (size_t i = 0; i < KM_COUNT(matrices); i++) {
        write_file("m.mtx",
                   km_format(&arena, "%s3 3\n%s\n", BANNER("array real general"),
                             km_join(&arena, km_split(&arena, matrices[i].entries, " "), "\n")));
        const km_row *row = expect_caught("m.mtx --set workload=cg", "")->rows.items;
        cr_expect_eq(km_row_has_flag(row, "made_spd"), matrices[i].is_changed, "%s",
                     matrices[i].entries);
        cr_expect(km_row_has_flag(row, "partly_checked"), "it is solved before the last step");
    }
}

Test(sparse_slips, cg_declines_a_rectangle)
{
    expect_in(
        shell("kmeter run " SHORT_ROWS " --set workload=cg -k cpu_openmp/csr -o r" BRIEFLY).out,
        "this is 90 by 70");
    cr_expect_eq(read_run("r")->rows.items->status, KM_UNSUPPORTED);
}

Test(sparse_slips, each_product_counts_its_own_work)
{
    write_file("c.yaml",
               "inputs: dense:n=10\nexperiments: [{precision: c64}, {with: {alpha: 2, beta: 3}},\n"
               "  {workload: spmm, with: {k: 4}, precision: f16}]\n");
    const km_run *run = expect_caught("c.yaml", "");
    const double flops[] = {780, 220, 760},
                 bytes[] = {1200 + 44 + 160, 1200 + 44 + 240, 600 + 44 + 80 + 160};
    cr_assert_eq(run->rows.count, KM_COUNT(flops));
    for (size_t i = 0; i < KM_COUNT(flops); i++) {
        const km_row *row = &run->rows.items[i];
        cr_expect_float_eq(flops_of(row), flops[i], 1e-2, "%zu", i);
        cr_expect_float_eq(row->gbytes_s * row->time_us * 1e3, bytes[i], 1e-2, "%zu", i);
    }
}
