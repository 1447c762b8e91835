/* From a config to cases, and their ids. */
#include "sandbox.h"

#include "base/json.h"

SUITE(plan);

static const char matrix[] = BANNER("coordinate real general") "2 2 2\n1 1 3\n2 1 4\n";

static const char *id_of(const char *arguments)
{
    shell_giving(0, "rm -rf r; kmeter run %s -o r" BRIEFLY, arguments);
    return read_run("r")->rows.items->case_id;
}

Test(plan, a_dry_run_counts_the_cases_and_writes_nothing)
{
    write_file("c.yaml", "inputs: [{generate: stencil7, n: [2, 3]}, 'dense:n=2']\nkernels: "
                         "[{kernel: cpu_openmp/c?r, threads: [1, 2]}, cpu_openmp/coo]\nprecision: "
                         "[float, double]\ncache: [warm, cold]\nvalues: [stored, random]");
    expect_in(shell_giving(0, "kmeter run c.yaml --dry-run").out, "72 cases on 6 inputs");
    cr_expect_not(km_exists("results"));
}

Test(plan, a_bad_config_exits_with_2_before_anything_runs)
{
    static const char *const cases[][2] = {
        {"inputs: dense:n=2\nkernels:\n  - cuda_spmv/hby",
         "c.yaml:3:5: no kernel matches 'cuda_spmv/hby'; did you mean 'cuda_spmv/hyb'?"},
        {"inputs: dense:n=2\nkernels: cpu_openmp/stream", "only kernels of the workload stream"},
        {"inputs: dense:n=2\nkernels: {kernel: cpu_openmp/csr, thread: 2}",
         "c.yaml:2:35: this kernel has no option 'thread'; did you mean 'threads'?"},
        {"inputs: dense:n=2\nkernels: {kernel: cpu_openmp/csr, threads: [1, -2]}",
         "c.yaml:2:48: 'threads' is a whole number from 0 to 4096, not '-2'"},
        {"inputs: dense:n=2\nprecision: f8", "c.yaml:2:12: 'precision' cannot be 'f8'"},
        {"inputs: dense:n=2\nwith: {transpose: maybe}",
         "c.yaml:2:19: 'transpose' cannot be 'maybe'"},
        {"inputs: dense:n=2\nworkload: spvm",
         "c.yaml:2:11: there is no workload 'spvm'; did you mean 'spmv'?"},
        {"inputs: stencl7:n=2", "did you mean 'stencil7'?"},
        {"inputs: band:rows=9", "c.yaml:1:9: 'width'"},
        {"inputs: gone.mtx", "c.yaml:1:9: there is no file 'gone.mtx'"},
        {"inputs: '*.mtx'", "no file matches"},
    };
    for (size_t i = 0; i < KM_COUNT(cases); i++) {
        write_file("c.yaml", cases[i][0]);
        expect_in(shell_giving(2, "kmeter run c.yaml -o r").err, cases[i][1]);
        cr_expect_not(km_exists("r"));
    }
}

Test(plan, ids_are_the_same_in_every_release)
{
    write_file("m.mtx", matrix);
    cr_expect_str_eq(id_of("stencil7:n=3 -k cpu_openmp/csr"), "c792d8d65f57cc331");
    cr_expect_str_eq(id_of("m.mtx --set 'kernels={kernel: cpu_openmp/csr, threads: 1}'"),
                     "cca481762d9dfbb2d");
}

Test(plan, an_id_goes_by_content_and_not_by_path_or_spelling)
{
    write_file("m.mtx", matrix);
    write_file("other/n.mtx",
               BANNER("coordinate integer general") "% reordered\n2 2 2\n2 1 4\n1 1 3.0\n");
    write_file("changed.mtx", BANNER("coordinate real general") "2 2 2\n1 1 3\n2 1 5\n");
    const char *id = id_of("m.mtx -k cpu_openmp/csr");
    cr_expect_str_eq(id_of("other -k cpu_openmp/csr"), id);
    cr_expect_str_neq(id_of("changed.mtx -k cpu_openmp/csr"), id);
    cr_expect_str_neq(id_of("m.mtx -k cpu_openmp/csr --set values=random"), id);
    cr_expect_str_eq(id_of("fem:dof=3,n=2e0,seed=1 -k cpu_openmp/csr"),
                     id_of("fem:n=2 -k cpu_openmp/csr"));
}

Test(plan, equal_contents_are_measured_once_and_equal_names_kept_apart)
{
    write_file("set [1]/a/m.mtx", matrix);
    write_file("set [1]/a/twin.mtx", matrix);
    write_file("set [1]/b/m.mtx", BANNER("array real general") "1 1\n2\n");
    write_file("set [1]/c.yaml", "inputs: '*/*.mtx'\nkernels: cpu_openmp/csr");
    expect_in(shell_giving(0, "kmeter run 'set [1]/c.yaml' -o r" BRIEFLY).err,
              "twin has the same content as a/m");
    const km_run *run = read_run("r");
    cr_assert_eq(run->rows.count, 2);
    cr_expect_str_eq(run->rows.items[1].input, "b/m");
}

Test(plan, the_resolved_config_plans_the_same_cases)
{
    shell_giving(
        0, "kmeter run stream:op=dot,elements=9 -k cpu_openmp -o r --set precision=f32" BRIEFLY);
    write_file("again.json",
               km_tree_to_json(&arena, read_run("r")->record.config, KM_READABLE_JSON));
    const char *id = read_run("r")->rows.items->case_id;
    cr_expect_str_eq(id_of("again.json"), id);
}

Test(plan, every_shipped_config_is_valid)
{
    const km_strings configs = km_glob(&arena, SOURCE_DIR, "configs/*.yaml");
    cr_assert(configs.count);
    KM_EACH(config, configs)
        shell_giving(0, "kmeter run '%s' --dry-run", *config);
}
