/* The edges of SpMV's check. */
#include "sandbox.h"

SUITE(spmv);

static const km_run *run_both_precisions(const char *matrix)
{
    write_file("m.mtx", matrix);
    (void)shell("kmeter run m.mtx -k cpu_openmp/csr --set precision=f32,f64 -o r" BRIEFLY);
    return read_run("r");
}

Test(spmv, values_beyond_a_precision_are_unsupported_in_it_alone)
{
    const km_row *rows =
        run_both_precisions(BANNER("array real general") "1 2\n1e300\n1\n")->rows.items;
    cr_expect(rows[0].status == KM_UNSUPPORTED && rows[1].status == KM_OK);
    expect_in(rows[0].reason, "not finite in f32");
}

Test(spmv, subnormal_values_and_cancellation_condemn_no_right_kernel)
{
    const km_row *rows =
        run_both_precisions(
            BANNER("array real general") "2 3\n1e-42\n1e30\n4e-320\n1\n-1e-44\n-1e30\n")
            ->rows.items;
    cr_expect(rows[0].status == KM_OK && rows[1].status == KM_OK);
}

Test(spmv, a_complex_matrix_is_flagged)
{
    expect_in(run_both_precisions(BANNER("array complex general") "1 1\n1 2\n")->rows.items->flags,
              "real_part");
}

Test(spmv, a_generator_that_is_asked_to_be_complex_is_flagged_without_a_warning)
{
    const outcome ran =
        shell_giving(0, "kmeter run uniform:rows=9,complex=1 -k cpu_openmp/csr -o r" BRIEFLY);
    expect_not_in(ran.err, "real part");
    expect_in(read_run("r")->rows.items->flags, "real_part");
}

Test(spmv, a_row_too_long_for_the_probes_is_flagged)
{
    shell_giving(0, "kmeter run ragged:rows=1,cols=300000,long_rows=1,long=300000 -k "
                    "cpu_openmp/csr --set precision=f32 -o r" BRIEFLY);
    expect_in(read_run("r")->rows.items->flags, "partly_checked");
}
