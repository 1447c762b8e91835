/* Reading and writing Matrix Market. */
#include "understood.h"

#include "sources/matrix_cache.h"
#include "sources/matrix_file.h"
#include <kmeter/random.h>

#include <math.h>

SUITE(market);

Test(market, every_field_and_symmetry_is_read)
{
    static const char *const cases[][2] = {
        {BANNER("coordinate real general") "2 3 2\n2 3 -1.5\n1 1 2e1\n", "2x3 1,1=20 2,3=-1.5"},
        {BANNER("coordinate pattern symmetric") "2 2 2\n1 1\n2 1\n", "2x2 1,1=1 1,2=1 2,1=1"},
        {BANNER("coordinate integer symmetric") "2 2 1\n1 2 7\n", "2x2 1,2=7 2,1=7"},
        {BANNER("coordinate real symmetric") "3 3 2\n1 2 7\n3 1 4\n",
         "3x3 1,2=7 1,3=4 2,1=7 3,1=4"},
        {BANNER("coordinate real skew-symmetric") "2 2 2\n2 1 3\n1 1 0\n",
         "2x2 1,1=0 1,2=-3 2,1=3"},
        {BANNER("coordinate complex hermitian") "2 2 1\n2 1 3 9\n", "2x2 1,2=3-9i 2,1=3+9i"},
        {BANNER("coordinate complex symmetric") "2 2 1\n2 1 3 9\n", "2x2 1,2=3+9i 2,1=3+9i"},
        {BANNER("coordinate complex general") "1 2 3\n1 2 1 2\n%\n1 1 0 5\n1 2 3 4\n",
         "1x2 1,1=0+5i 1,2=4+6i"},
        {BANNER("array complex hermitian") "2 2\n1 0\n2 3\n4 0\n",
         "2x2 1,1=1+0i 1,2=2-3i 2,1=2+3i 2,2=4+0i"},
        {BANNER("array complex skew-symmetric") "2 2\n5 6\n",
         "2x2 1,1=0+0i 1,2=-5-6i 2,1=5+6i 2,2=0+0i"},
        {BANNER("coordinate real general") "1 2 3\n1 2 1\n1 1 0\n1 2 0.5\n", "1x2 1,1=0 1,2=1.5"},
        {BANNER("array real general") "2 2\n1\n2\n3\n0\n", "2x2 1,1=1 1,2=3 2,1=2 2,2=0"},
        {BANNER("array real symmetric") "2 2\n1\n2\n3\n", "2x2 1,1=1 1,2=2 2,1=2 2,2=3"},
        {BANNER("array real skew-symmetric") "2 2\n5\n", "2x2 1,1=0 1,2=-5 2,1=5 2,2=0"},
        {BANNER("coordinate real general") "5 0 0\n", "5x0"},
    };
    for (size_t i = 0; i < KM_COUNT(cases); i++)
        cr_expect_str_eq(understood(cases[i][0]), cases[i][1], "%s gave %s", cases[i][0],
                         understood(cases[i][0]));
}

Test(market, any_sensible_spelling_is_read)
{
    const char *const spellings[] = {
        "\xef\xbb\xbf%%matrixmarket MATRIX Coordinate Real General\r\n%c\r\n2 2 1\r\n1 2 1500\r\n",
        "\n  %MatrixMarket matrix coordinate double general\n\n\t2\t2 1\n\n% here too\n +1  2  "
        "+1.5D+03 % and here\n\n%",
        "%%MatrixMarket matrix coordinate integer general\r2 2 1\r1 2 1.5+003",
        km_format(&arena, "%s%%%0300000d\n2 2 1\n1 2%200000s1500",
                  BANNER("coordinate float general"), 0, ""),
    };
    for (size_t i = 0; i < KM_COUNT(spellings); i++)
        cr_expect_str_eq(understood(spellings[i]), "2x2 1,2=1500", "spelling %zu: %s", i,
                         error.message);
}

Test(market, a_refusal_names_the_line_and_the_likely_cause)
{
    static const char *const cases[][3] = {
        {BANNER("coordinate real general") "2 2 2\n1 1 1\n\n0 1 1\n", "m.mtx:5:", "zero-based"},
        {BANNER("coordinate real general") "2 2 1\n1 3 1\n", "m.mtx:3:", "column '3' is outside"},
        {BANNER("coordinate real general") "2 2 9000\n1 1 1\n",
         "m.mtx:3:", "after 1 of its 9000 entries"},
        {BANNER("coordinate real general") "2 2 1\n1 1 1\n%\n2 2 1\n", "m.mtx:5:", "more entries"},
        {BANNER("coordinate real general") "2 2 1\n1 1 1,5\n", "m.mtx:3:", "decimal comma"},
        {BANNER("coordinate real general") "2 2 1\n1 1\n", "m.mtx:3:", "ROW COLUMN VALUE"},
        {BANNER("coordinate real general") "2 2 1\n1 1 1 1\n", "m.mtx:3:", "field wrong"},
        {BANNER("coordinate real symmetric") "2 2 2\n2 1 1\n\n1 2 1\n", "m.mtx:5:", "line 3"},
        {BANNER("coordinate real symmetric") "2 3 0\n", "m.mtx:2:", "not square"},
        {BANNER("coordinate real general") "2000000000 2000000000 1\n1 1 1\n",
         "m.mtx:2:", "too large for its entries"},
        {BANNER("coordinate real general") "3000000000 1 9999999999\n", "m.mtx:2:", "limit"},
        {BANNER("array real general") "2000000000 2000000000\n1\n", "m.mtx:3:", "ends after 1 of"},
        {BANNER("coordinate real genral"), "m.mtx:1:", "did you mean 'general'"},
        {"%%MatrixMarket vector coordinate real general\n", "m.mtx:1:", "a vector"},
        {"version https://git-lfs.github.com/spec/v1\n", "m.mtx:1:", "git lfs pull"},
        {"\n<!DOCTYPE html>", "m.mtx:1:", "HTML"},
        {"2 2 1\n1 1 1\n", "m.mtx:1:", "banner"},
        {"", "m.mtx:1:", "empty"},
    };
    for (size_t i = 0; i < KM_COUNT(cases); i++) {
        expect_in(understood(cases[i][0]), cases[i][1]);
        expect_in(understood(cases[i][0]), cases[i][2]);
    }
}

Test(market, a_fault_far_into_a_file_has_its_line)
{
    km_strings lines = {0};
    for (int i = 0; i < 400000; i++)
        KM_APPEND(&arena, lines, "1 1 1\n\n");
    const char *text = km_format(&arena, "%s9 9 400001\n%s1 x 1\n",
                                 BANNER("coordinate real general"), km_join(&arena, lines, ""));
    expect_in(understood(text), "m.mtx:800003: the column 'x'");
}

static double random_double(km_random *random)
{
    return ldexp(km_random_signed(random), (int)km_random_below(random, 2090) - 1070);
}

Test(market, shuffled_entries_survive_a_round_trip_to_the_last_bit)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        km_random random = {seed};
        const uint32_t rows = 1 + km_random_below(&random, 700),
                       cols = 1 + km_random_below(&random, 300),
                       count = km_random_below(&random, (uint64_t)rows * cols + 1);
        uint32_t *cells = KM_NEW(&arena, uint32_t, (size_t)rows * cols);
        double *dense = KM_NEW(&arena, double, (size_t)rows *cols);
        for (uint32_t i = 0; i < rows * cols; i++)
            cells[i] = i;
        km_shuffle(&random, cells, (size_t)rows * cols, sizeof *cells);
        FILE *file = fopen("in.mtx", "we");
        (void)fprintf(file, "%s%u %u %u\n", BANNER("coordinate real general"), rows, cols, count);
        for (uint32_t i = 0; i < count; i++)
            (void)fprintf(file, "%u %u %.17e\n", cells[i] / cols + 1, cells[i] % cols + 1,
                          dense[cells[i]] = random_double(&random));
        cr_assert_eq(fclose(file), 0);
        km_matrix matrix;
        assert_ok(km_matrix_read("in.mtx", &matrix, &error, &error));
        assert_ok(km_file_replace("out.mtx", km_matrix_write, &matrix, &error));
        km_matrix_free(&matrix);
        assert_ok(km_matrix_read("out.mtx", &matrix, &error, &error));
        int64_t right = 0;
        for (int64_t row = 0; row < rows; row++)
            for (int64_t k = matrix.row_offsets[row]; k < matrix.row_offsets[row + 1]; k++)
                right +=
                    matrix.values[k] == dense[row * cols + matrix.columns[k]] &&
                    (k == matrix.row_offsets[row] || matrix.columns[k - 1] < matrix.columns[k]);
        cr_expect(right == count && matrix.nnz == count, "seed %d", (int)seed);
        km_matrix_free(&matrix);
    }
}

Test(market, more_entries_than_a_small_matrix_could_use_are_refused_at_the_size_line)
{
    expect_in(understood(BANNER("coordinate real general") "2 2 3600000000\n1 1 1\n"),
              "m.mtx:2: a 2 x 2 matrix is too small for its entries");
}
