/* Generated matrices. */
#include "sandbox.h"

SUITE(generate);

/* The first `count` figures that `kmeter info` prints. */
static const char *figures(const char *input, size_t count)
{
    const km_strings lines = km_split(&arena, shell_giving(0, "kmeter info %s", input).out, "\n");
    return km_join(&arena, (km_strings){km_split(&arena, lines.items[1], " ").items + 1, count},
                   " ");
}

Test(generate, sizes_follow_from_the_keys)
{
    /* rows, cols, nnz, shortest row, longest row, empty rows, bandwidth */
    cr_expect_str_eq(figures("stencil7:n=5", 7), "125 125 725 4 7 0 25");     /* 7n^3 - 6n^2 */
    cr_expect_str_eq(figures("stencil27:n=5", 7), "125 125 2197 8 27 0 31");  /* (3n - 2)^3 */
    cr_expect_str_eq(figures("fem:n=4,dof=2", 7), "128 128 4000 16 54 0 43"); /* times dof^2 */
    cr_expect_str_eq(figures("band:rows=1000,per_row=6,width=20", 7), "1000 1000 6000 6 6 0 20");
    cr_expect_str_eq(figures("uniform:rows=1e3,per_row=9", 6), "1000 1000 9000 9 9 0");
    cr_expect_str_eq(figures("dense:n=7", 7), "7 7 49 7 7 0 6");
    cr_expect_str_eq(figures("rmat:scale=10,per_row=8", 2), "1024 1024");
}

Test(generate, no_matrix_ever_changes_since_case_ids_rest_on_them)
{
    const char *script = "for input in stencil7:n=4 stencil27:n=4 fem:n=3 band:rows=9000,width=30 "
                         "uniform:rows=5000,seed=7 rmat:scale=13 dense:n=9 "
                         "ragged:rows=50,cols=99,empty=9,long_rows=2,long=60; do kmeter convert "
                         "$input -; done | cksum";
    cr_expect_str_eq(shell_giving(0, "%s", script).out, "1099066468 9869264\n");
    cr_expect_str_eq(shell_giving(0, "taskset -c 0 sh -c '%s'", script).out,
                     "1099066468 9869264\n");
}

Test(generate, a_matrix_beyond_memory_is_refused_before_it_is_made)
{
    expect_in(shell_giving(2, "kmeter info uniform:rows=2e9,per_row=100000").err,
              "GB is available");
    expect_in(shell_giving(2, "kmeter info fem:n=1000,dof=9").err, "beyond the limit");
}
