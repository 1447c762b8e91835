/* Our kernels beyond the plain product, on a few inputs. `plugin check` has many more. */
#include "sandbox.h"

SUITE(products);

#define RAGGED "'ragged:rows=301,cols=2500,per_row=5,empty=20,long_rows=2,long=2100,complex=1'"

static const km_run *run_config(const char *plugin, const char *config)
{
    if (!km_exists(km_format(&arena, BUILD_DIR "/plugins/%s.so", plugin)))
        cr_skip_test("%s was not built", plugin);
    write_file("c.yaml", km_format(&arena, "devices: all\n%s", config));
    shell("kmeter run c.yaml -o r" BRIEFLY);
    const km_run *run = read_run("r");
    if (!count_right_rows(run))
        cr_skip_test("no device runs it");
    return run;
}

/* The long rows cross threads, tiles and groups. */
static void expect_scaled_and_transposed(const char *plugin)
{
    run_config(
        plugin,
        km_format(&arena,
                  "precision: f32\nkernels: {kernel: %s, max_padding: 1e4}\nexperiments:\n"
                  "  - {inputs: " RAGGED ", with: {alpha: -2, beta: 0.5}}\n"
                  "  - {inputs: 'ragged:rows=40,cols=90', with: {transpose: true, alpha: 3}}\n",
                  plugin));
}

Test(products, each_cpu_kernel_scales_and_transposes)
{
    expect_scaled_and_transposed("cpu_openmp");
}

Test(products, each_opencl_kernel_scales_and_transposes)
{
    skip_if_sanitized("only the device code differs from the plain product's");
    expect_scaled_and_transposed("opencl_spmv");
}

Test(products, the_cpu_has_complex_numbers)
{
    run_config("cpu_openmp", "inputs: " RAGGED
                             "\nprecision: [c64, c128]\nwith: {transpose: [false, true], beta: 2}\n"
                             "kernels: {kernel: [cpu_openmp/csr, cpu_openmp/auto], threads: 3}\n");
}

Test(products, opencl_has_half_and_complex_numbers)
{
    run_config("opencl_spmv",
               "inputs: " RAGGED "\nprecision: [f16, c128]\nkernels: [opencl_spmv/slices, {kernel: "
               "opencl_spmv/packed_csr, bands: [1, 3], schedule: contiguous}]\nwith: {beta: 2}\n");
}

Test(products, panels_on_the_cpu_are_right_for_each_tile)
{
    run_config(
        "cpu_openmp",
        "workload: spmm\ninputs: [" RAGGED ", 'fem:n=3,dof=3']\nprecision: f32\n"
        "kernels: {kernel: cpu_openmp/panels, height: [1, 3], isa: [portable, best], threads: 3}\n"
        "experiments: [{with: {k: [248, 23]}}, {with: {k: 5, layout: column}}]\n");
}

/* With k = 8 and 4, a window is streamed whole unless it has a long row's pieces or another order.
 */
Test(products, panels_on_the_cpu_are_right_in_each_order_when_streamed)
{
    run_config("cpu_openmp", "workload: spmm\ninputs: [" RAGGED
                             ", 'ragged:rows=1500,cols=900,per_row=3,empty=20']\n"
                             "precision: f32\nwith: {k: [4, 8, 16]}\n"
                             "kernels: {kernel: cpu_openmp/panels, order: [rows, columns, "
                             "clusters], access: streaming, threads: 3}\n");
}

Test(products, the_cpu_replays_each_choice_as_it_was_made)
{
    write_file("c.yaml", "inputs: fem:n=3\nkernels: cpu_openmp/auto\n"
                         "experiments: [{workload: spmv}, {workload: spmm}, {workload: cg}]\n");
    shell_giving(0, "kmeter run c.yaml -o r" BRIEFLY " --set rounds=2");
    const km_run *run = read_run("r");
    cr_expect_eq(count_right_rows(run), 3);
    KM_EACH(row, run->rows)
        expect_not_in(row->flags, "choice_varied");
}

Test(products, panels_on_opencl_are_right_in_vectors_and_in_single_numbers)
{
    run_config("opencl_spmv",
               "workload: spmm\ninputs: [" RAGGED ", 'fem:n=3,dof=3']\nprecision: bf16\n"
               "kernels: {kernel: opencl_spmv/panels, height: 3}\n"
               "experiments: [{with: {k: [24, 19]}}, {with: {k: 5, layout: column}}]\n");
}

Test(products, cg_on_the_cpu_is_right_alone_and_in_threads)
{
    run_config("cpu_openmp", "workload: cg\ninputs: 'stencil7:n=19'\nprecision: [f32, f64]\n"
                             "kernels: {kernel: cpu_openmp/csr, threads: [1, 3]}\n");
}

Test(products, a_library_transposes_both_ways_and_only_when_asked_to)
{
    const km_run *run =
        run_config("mkl_spmv",
                   "inputs: " RAGGED "\nkernels: mkl_spmv/csr\nwith: {transpose: [false, true]}\n");
    cr_assert_eq(run->rows.count, 3);
    cr_expect_str_eq(run->rows.items[0].options, "");
    cr_expect_str_eq(run->rows.items[2].options, "transposing=flag");
}
