/* The reorderings, and the permuting of a matrix. */
#include "sandbox.h"

#include "model/row.h"
#include "sources/reorder.h"
#include "sources/triplets.h"
#include <kmeter/random.h>

SUITE(reorder);

/* An entry's value says where it was: its real part is the row, and its imaginary part the column.
 */
static km_matrix matrix_of(int32_t rows, int32_t cols, km_segment entries)
{
    km_triplets triplets = {rows, cols, .is_complex = true};
    km_matrix matrix;
    KM_APPEND(&arena, triplets.segments, entries);
    triplets.segments.items->imaginary = KM_NEW(&arena, double, (size_t)entries.count);
    assert_ok(km_triplets_assemble(&triplets, &matrix, &error));
    for (int32_t row = 0; row < rows; row++)
        for (int64_t k = matrix.row_offsets[row]; k < matrix.row_offsets[row + 1]; k++) {
            matrix.values[k] = row;
            matrix.imaginary[k] = matrix.columns[k];
        }
    return matrix;
}

/* A third of the entries lie in row 0, which makes it a hub. */
static km_matrix scattered(int32_t rows, int32_t cols, int64_t count)
{
    km_random random = {(uint64_t)count};
    const km_segment entries = {KM_NEW(&arena, km_triplet, (size_t)count), count};
    for (int64_t i = 0; i < count; i++) {
        entries.items[i].row = i % 3 ? (int32_t)km_random_below(&random, (uint64_t)rows) : 0;
        entries.items[i].column = (int32_t)km_random_below(&random, (uint64_t)cols);
    }
    return matrix_of(rows, cols, entries);
}

static void reorder(const km_reordering *reordering, km_matrix *matrix)
{
    assert_ok(km_reorder(reordering, matrix, &(double){0}, &error));
}

/* Both directions of a permutation, as far as it has been seen. Each index is stored plus 1. */
struct moves {
    int64_t *to, *from;
};

static struct moves no_moves(int64_t count)
{
    return (struct moves){KM_NEW(&arena, int64_t, (size_t)count),
                          KM_NEW(&arena, int64_t, (size_t)count)};
}

static bool fits(struct moves moves, double old, int64_t new)
{
    int64_t *to = &moves.to[(int64_t)old], *from = &moves.from[new];
    if (!*to && !*from) {
        *to = new + 1;
        *from = (int64_t)old + 1;
    }
    return *to == new + 1;
}

static bool is_permuted(const km_matrix *matrix)
{
    const struct moves rows = no_moves(matrix->rows),
                       columns = matrix->rows == matrix->cols ? rows : no_moves(matrix->cols);
    for (int64_t row = 0; row < matrix->rows; row++)
        for (int64_t k = matrix->row_offsets[row]; k < matrix->row_offsets[row + 1]; k++)
            if (!fits(rows, matrix->values[k], row) ||
                !fits(columns, matrix->imaginary[k], matrix->columns[k]) ||
                (k > matrix->row_offsets[row] && matrix->columns[k - 1] >= matrix->columns[k]))
                return false;
    return true;
}

Test(reorder, every_shape_keeps_its_entries_and_a_square_is_permuted_symmetrically)
{
    static const int32_t shapes[][3] = {
        {0, 0, 0},       {0, 5, 0},           {5, 0, 0},   {1, 1, 1},      {300, 300, 0},
        {900, 900, 300}, {5000, 5000, 15000}, {1, 90, 50}, {700, 40, 900}, {40, 700, 900}};
    KM_EACH_LISTED(reordering, km_reorderings) {
        if ((*reordering)->load && (*reordering)->load(&error) != KM_OK) {
            expect_in(error.message, "install libmetis");
            continue;
        }
        for (size_t i = 0; i < KM_COUNT(shapes); i++) {
            km_matrix matrix = scattered(shapes[i][0], shapes[i][1], shapes[i][2]);
            const int64_t nnz = matrix.nnz;
            reorder(*reordering, &matrix);
            cr_expect(matrix.nnz == nnz && matrix.rows == shapes[i][0] &&
                          matrix.cols == shapes[i][1] && is_permuted(&matrix),
                      "%s on shape %zu", (*reordering)->name, i);
            km_matrix_free(&matrix);
        }
    }
}

/* Two grids of 10 by 60 points, in one triangle. A pendant vertex in the middle of each has the
 * least degree, and would be a poor start. */
static km_matrix shuffled_grids(void)
{
    enum { WIDTH = 10, POINTS = 600, VERTICES = 2 * (POINTS + 1) };
    km_segment entries = {KM_NEW(&arena, km_triplet, 2 * VERTICES)};
    for (int32_t first = 0; first < VERTICES; first += POINTS + 1) {
        for (int32_t i = 0; i < POINTS; i++) {
            if (i % WIDTH)
                entries.items[entries.count++] = (km_triplet){first + i, first + i - 1};
            if (i >= WIDTH)
                entries.items[entries.count++] = (km_triplet){first + i, first + i - WIDTH};
        }
        entries.items[entries.count++] = (km_triplet){first + POINTS, first + POINTS / 2};
    }
    km_matrix matrix = matrix_of(VERTICES, VERTICES, entries);
    reorder(&km_random_order, &matrix);
    return matrix;
}

Test(reorder, rcm_finds_the_narrow_side_of_shuffled_grids)
{
    km_matrix matrix = shuffled_grids();
    cr_expect_gt(km_matrix_describe(&matrix).bandwidth, 1000);
    reorder(&km_rcm_order, &matrix);
    cr_expect_leq(km_matrix_describe(&matrix).bandwidth, 12);
    km_matrix_free(&matrix);
}

Test(reorder, dissection_puts_the_middle_of_a_path_last)
{
    enum { LENGTH = 1001 };
    if (km_dissection_order.load(&error) != KM_OK)
        cr_skip_test("%s", error.message);
    km_segment entries = {KM_NEW(&arena, km_triplet, LENGTH), LENGTH};
    for (int32_t i = 0; i < LENGTH; i++)
        entries.items[i] = (km_triplet){i, KM_MAX(i - 1, 0)};
    km_matrix matrix = matrix_of(LENGTH, LENGTH, entries);
    reorder(&km_dissection_order, &matrix);
    cr_expect_float_eq(matrix.values[LENGTH - 1], 500, 110);
    km_matrix_free(&matrix);
}

/* Case ids rest on these. */
Test(reorder, the_orders_never_change)
{
    static const char *const orders[][2] = {
        {"rcm", "4 1 0 3 5 2 6"}, {"degree", "3 1 4 5 0 2 6"}, {"random", "2 5 4 1 0 6 3"}};
    km_triplet items[] = {{0, 3}, {1, 3}, {2, 5}, {3, 4}, {4, 1}, {5, 3}, {6, 6}};
    for (size_t i = 0; i < KM_COUNT(orders); i++) {
        km_matrix matrix = matrix_of(7, 7, (km_segment){items, KM_COUNT(items)});
        reorder(km_reordering_named(km_reorderings, orders[i][0]), &matrix);
        const char *found = km_numbers_text(&arena, (km_numbers){matrix.values, 7});
        cr_expect_str_eq(found, orders[i][1], "%s gave %s", orders[i][0], found);
        km_matrix_free(&matrix);
    }
}
