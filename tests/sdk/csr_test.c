/* The helpers that the formats share, and the profile of a matrix. */
#include "formats/profile.h"
#include "matrices.h"

static void expect_windows_sorted(sample *input)
{
    enum { WINDOW = 16 };
    int32_t *order = NULL;
    assert_built(input, km_order_rows(&input->pool, &input->matrix, WINDOW, &order, &input->error));
    for (int64_t i = 0; i < input->matrix.rows; i++) {
        cr_assert_eq(order[i] / WINDOW, i / WINDOW);
        if (i % WINDOW == 0)
            continue;
        const int64_t drop =
            km_row_length(&input->matrix, order[i - 1]) - km_row_length(&input->matrix, order[i]);
        cr_assert(drop > 0 || (drop == 0 && order[i - 1] < order[i]));
    }
}

Test(kit_csr, rows_are_sorted_longest_first_within_windows_and_equals_keep_their_order)
{
    with_sample((sample_shape){70, 500, 400}, expect_windows_sorted);
}

static void expect_path_followed(sample *input)
{
    const km_spmv *matrix = &input->matrix;
    km_path_point walked = {0, 0};
    for (int64_t steps = 0; steps < matrix->rows + matrix->nnz + 3; steps++) {
        const km_path_point found = km_merge_path(matrix, steps);
        cr_assert(found.row == walked.row && found.entry == walked.entry, "step %ld", (long)steps);
        if (walked.row < matrix->rows && walked.entry < matrix->row_offsets[walked.row + 1])
            walked.entry++;
        else if (walked.row < matrix->rows)
            walked.row++;
    }
}

Test(kit_csr, the_merge_path_takes_each_rows_entries_and_then_its_end)
{
    with_sample((sample_shape){20, 9, 9}, expect_path_followed);
}

Test(kit_csr, a_count_beyond_32_bit_offsets_is_declined)
{
    km_error error = {0};
    cr_expect_eq(km_check_offsets(2000000000, &error), KM_OK);
    cr_expect_eq(km_check_offsets(INT32_MAX, &error), KM_UNSUPPORTED);
}

Test(kit_csr, a_value_of_any_size_is_placed_or_zeroed)
{
    _Alignas(double) static const char source[] = "abcdefghijklmnopqrstuvwxyzABCDEF",
                                       zeros[16] = {0};
    for (uint32_t bytes = 2; bytes <= 16; bytes *= 2) {
        const km_spmv matrix = {.value_bytes = bytes, .values = source};
        _Alignas(double) char values[33];
        memset(values, '!', sizeof values);
        km_place_value(&matrix, 1, values, 0);
        km_place_value(&matrix, -1, values, 1);
        cr_expect(memcmp(values, source + bytes, bytes) == 0 &&
                      memcmp(values + bytes, zeros, bytes) == 0 && values[2 * bytes] == '!',
                  "%u bytes", bytes);
    }
}

/* Of a matrix whose row i has one entry, in column i * step. */
static km_profile profile_of_line(int32_t step)
{
    enum { ROWS = 320 };
    int64_t offsets[ROWS + 1] = {0};
    int32_t columns[ROWS];
    for (int32_t row = 0; row < ROWS; row++) {
        columns[row] = row * step;
        offsets[row + 1] = row + 1;
    }
    return km_profile_of(&(km_spmv){.value_bytes = 8,
                                    .rows = ROWS,
                                    .cols = ROWS * step + 1,
                                    .nnz = ROWS,
                                    .row_offsets = offsets,
                                    .columns = columns});
}

Test(kit_csr, the_profile_tells_repeated_diagonal_and_scattered_rows_apart)
{
    const km_profile column = profile_of_line(0), diagonal = profile_of_line(1),
                     scattered = profile_of_line(100);
    cr_expect(column.repeated > 0.99 && column.diagonal == 0 && column.span == 0);
    cr_expect(diagonal.diagonal > 0.99 && diagonal.scatter == 0 && diagonal.repeated == 0);
    cr_expect(scattered.scatter > 0.99 && scattered.span == 3100);
    cr_expect(diagonal.row_mean == 1 && diagonal.row_max == 1 && diagonal.padding == 1);
}
