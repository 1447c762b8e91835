/* Imaginary parts, on their way from a file or a generator to a workload. */
#include "understood.h"

#include "model/complex.h"
#include "plan/plan.h"
#include "sources/matrix_cache.h"
#include "sources/matrix_file.h"
#include <kmeter/precision.h>

#include <math.h>

SUITE(complex_values);

static const char file[] = BANNER("coordinate complex general") "2 3 2\n2 3 1 -2\n1 1 0 0.5\n";

static km_matrix read_matrix(const char *path)
{
    km_matrix matrix;
    assert_ok(km_matrix_read(path, &matrix, &error, &error));
    return matrix;
}

Test(complex_values, survive_the_cache_and_both_writers)
{
    write_file("0", file);
    const km_write_fn writers[] = {km_matrix_write, km_matrix_write, km_npz_write, km_npz_write};
    for (size_t i = 0; i < KM_COUNT(writers); i++) {
        km_matrix matrix = read_matrix(km_format(&arena, "%zu", i));
        cr_expect(i != 2 || matrix.mapping.length, "the same text again comes from the cache");
        cr_assert(matrix.imaginary, "step %zu", i);
        cr_expect(matrix.imaginary[0] == 0.5 && matrix.imaginary[1] == -2 &&
                      matrix.values[1] == 1 && matrix.columns[1] == 2,
                  "step %zu", i);
        cr_expect_eq(km_matrix_count_zeros(&matrix), 0);
        assert_ok(km_file_replace(km_format(&arena, "%zu", i + 1), writers[i], &matrix, &error));
        km_matrix_free(&matrix);
    }
}

Test(complex_values, random_ones_have_the_real_parts_of_real_ones)
{
    write_file("m.mtx", file);
    km_matrix real = read_matrix("m.mtx"), both = read_matrix("m.mtx");
    assert_ok(km_matrix_randomize(&real, 7, false, &error));
    assert_ok(km_matrix_randomize(&both, 7, true, &error));
    cr_expect_null(real.imaginary);
    for (int k = 0; k < 2; k++)
        cr_expect(real.values[k] == both.values[k] && both.imaginary[k] != both.values[k] &&
                  floor(fabs(both.imaginary[k])) == 1);
    km_matrix_free(&real);
    km_matrix_free(&both);
}

Test(complex_values, enter_the_ids_of_complex_precisions_alone)
{
    const km_planned_input input = {.at = {.workload = "w", .values = ""}, .added_key = ""};
    for (size_t i = 0; km_precision_at(i); i++) {
        const km_target target = {.at.precision = km_precision_at(i)->name, .key = ""};
        const bool same = km_equal(km_case_id(&arena, &input, "1", &target),
                                   km_case_id(&arena, &input, "1" KM_IMAGINARY_MARK "2", &target));
        cr_expect_eq(same, !km_precision_at(i)->is_complex, "%s", target.at.precision);
    }
}
