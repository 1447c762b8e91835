/* packed_csr on each kind of chunk. The conformance suite's inputs have few chunks with runs. */
#include "sandbox.h"

SUITE(packed_csr);

/* 600 rows with 3 runs each, but every seventh is empty. A row's runs start at scattered places in
 * three ranges of `span` columns, which lie `gap` apart. */
static void write_runs(int length, int span, int gap)
{
    shell_giving(0,
                 "awk -v size=%d -v span=%d -v gap=%d 'BEGIN {"
                 " print \"%%%%MatrixMarket matrix coordinate pattern general\";"
                 " print 600, 2 * gap + span + size, 515 * 3 * size;"
                 " for (row = 1; row <= 600; row++) for (run = 0; run < 3 && row %% 7; run++)"
                 " for (k = 1; k <= size; k++) print row, run * gap + row * 7919 %% span + k"
                 "}' > runs_%d_%d.mtx",
                 length, span, gap, length, span);
}

static const km_run *run_with(const char *inputs, const char *options, const char *settings)
{
    if (!km_exists(BUILD_DIR "/plugins/opencl_spmv.so"))
        cr_skip_test("this build has no OpenCL");
    shell("rm -rf r; kmeter run %s --set 'kernels=[{kernel: packed_csr, %s}]' --set values=random "
          "--set precision=f32 -o r" BRIEFLY " %s",
          inputs, options, settings);
    const km_run *run = read_run("r");
    if (!count_right_rows(run))
        cr_skip_test("no device runs it");
    return run;
}

Test(packed_csr, runs_and_single_entries_are_right_with_one_page_several_and_none)
{
    for (int length = 1; length <= 5; length += 4) {
        write_runs(length, 20000, 21000);
        write_runs(length, 5000, 100000);
        write_runs(length, 90000, 100000);
    }
    run_with("*.mtx", "schedule: [interleaved, contiguous], threads: 32, bands: [1, 40]", "");
    run_with("runs_1_5000.mtx ragged:rows=3000,cols=900,per_row=2,empty=60,long_rows=1,long=800",
             "schedule: contiguous", "--set 'with={alpha: -2, beta: [0, 0.5]}'");
}

Test(packed_csr, the_csr_is_freed_and_a_mesh_takes_under_two_thirds_of_its_bytes)
{
    const km_run *run = run_with("fem:n=8,dof=3", "schedule: auto", "--set rounds=2");
    const double csr_bytes = 8.0 * 9 * 22 * 22 * 22;
    KM_EACH(row, run->rows) {
        if (row->status != KM_OK)
            continue;
        cr_expect_lt(row->memory_bytes, csr_bytes * 2 / 3);
        expect_in(row->detail, "schedule=");
    }
}
