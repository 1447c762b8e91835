/* Converts CSR to COO, ELL, SELL, HYB and DIA. */
#include "formats/classic.h"

enum { ROW_ALIGNMENT = 32, MOST_HYB_WIDTH = 1024 };

km_status km_coo_build(km_pool *pool, const km_spmv *matrix, int64_t skipped, km_coo *coo,
                       km_error *error)
{
    *coo = (km_coo){0};
    for (int64_t row = 0; row < matrix->rows; row++)
        coo->count += KM_GREATER(km_row_length(matrix, row) - skipped, 0);
    KM_TAKE(pool, coo->rows, coo->count, error);
    KM_TAKE(pool, coo->columns, coo->count, error);
    KM_TAKE_SIZED(pool, coo->values, coo->count, matrix->value_bytes, error);
    for (int64_t row = 0, at = 0; row < matrix->rows; row++)
        for (int64_t k = matrix->row_offsets[row] + skipped; k < matrix->row_offsets[row + 1];
             k++, at++) {
            coo->rows[at] = (int32_t)row;
            coo->columns[at] = matrix->columns[k];
            km_place_value(matrix, k, coo->values, at);
        }
    return KM_OK;
}

static int64_t row_at(const km_sell *sell, int64_t position)
{
    return sell->order ? sell->order[position] : position;
}

static int64_t slice_width(const km_spmv *matrix, const km_sell *sell, int64_t slice)
{
    int64_t width = 0;
    for (int64_t position = slice * sell->height;
         position < KM_LESSER((slice + 1) * sell->height, matrix->rows); position++)
        width = KM_GREATER(width, km_row_length(matrix, row_at(sell, position)));
    return width;
}

static void fill_position(const km_spmv *matrix, const km_sell *sell, int64_t position)
{
    const int64_t slice = position / sell->height;
    const int64_t *range = position < matrix->rows ? matrix->row_offsets + row_at(sell, position)
                                                   : (const int64_t[]){0, 0};
    for (int64_t k = range[0], at = sell->offsets[slice] + position % sell->height;
         at < sell->offsets[slice + 1]; k++, at += sell->height) {
        sell->columns[at] = k < range[1] ? matrix->columns[k] : -1;
        km_place_value(matrix, k < range[1] ? k : -1, sell->values, at);
    }
}

/* `sell` has its height and order set. A negative `width` pads each slice to its own longest row.
 */
static km_status build_slices(km_pool *pool, const km_case *task, int64_t width, km_sell *sell,
                              km_error *error)
{
    const km_spmv *matrix = task->problem->data;
    sell->slices = km_divide_up(matrix->rows, sell->height);
    KM_TAKE(pool, sell->offsets, sell->slices + 1, error);
    sell->offsets[0] = 0;
    for (int64_t slice = 0; slice < sell->slices; slice++) {
        sell->slots += sell->height * (width < 0 ? slice_width(matrix, sell, slice) : width);
        sell->offsets[slice + 1] = (int32_t)sell->slots;
    }
    if (width < 0)
        KM_TRY(km_check_padding(task, (double)sell->slots, error));
    KM_TRY(km_check_offsets(sell->slots, error));
    KM_TAKE(pool, sell->columns, sell->slots, error);
    KM_TAKE_SIZED(pool, sell->values, sell->slots, matrix->value_bytes, error);
#pragma omp parallel for if (sell->slots > KM_PARALLEL_ENTRIES)
    for (int64_t position = 0; position < sell->slices * sell->height; position++)
        fill_position(matrix, sell, position);
    return KM_OK;
}

km_status km_sell_build(km_pool *pool, const km_case *task, int64_t height, int64_t window,
                        km_sell *sell, km_error *error)
{
    *sell = (km_sell){.height = height};
    if (window > 1)
        KM_TRY(km_order_rows(pool, task->problem->data, window, &sell->order, error));
    return build_slices(pool, task, -1, sell, error);
}

static int64_t stride_of(const km_spmv *matrix)
{
    return km_round_up(KM_GREATER(matrix->rows, 1), ROW_ALIGNMENT);
}

km_status km_ell_build(km_pool *pool, const km_case *task, km_sell *ell, km_error *error)
{
    return km_sell_build(pool, task, stride_of(task->problem->data), 1, ell, error);
}

km_status km_hyb_build(km_pool *pool, const km_case *task, km_sell *ell, km_coo *rest,
                       km_error *error)
{
    const km_spmv *matrix = task->problem->data;
    int64_t counts[MOST_HYB_WIDTH + 1] = {0}, width = MOST_HYB_WIDTH;
    for (int64_t row = 0; row < matrix->rows; row++)
        counts[KM_LESSER(km_row_length(matrix, row), MOST_HYB_WIDTH)]++;
    *ell = (km_sell){.height = stride_of(matrix)};
    for (int64_t reaching = counts[width]; width > 0 && 3 * reaching < ell->height;)
        reaching += counts[--width];
    KM_TRY(build_slices(pool, task, width, ell, error));
    return km_coo_build(pool, matrix, width, rest, error);
}

/* Numbers the occupied diagonals from 1 in `numbers`, which is indexed by column - row + rows. */
static int64_t number_diagonals(const km_spmv *matrix, int32_t *numbers)
{
    int32_t count = 0;
    memset(numbers, 0, (size_t)(matrix->rows + matrix->cols) * sizeof *numbers);
    for (int64_t row = 0; row < matrix->rows; row++)
        for (int64_t k = matrix->row_offsets[row]; k < matrix->row_offsets[row + 1]; k++)
            numbers[matrix->columns[k] - row + matrix->rows] = 1;
    for (int64_t i = 0; i < matrix->rows + matrix->cols; i++)
        numbers[i] = numbers[i] ? ++count : 0;
    return count;
}

static km_status fill_diagonals(km_pool *pool, const km_case *task, int32_t *numbers, km_dia *dia,
                                km_error *error)
{
    const km_spmv *matrix = task->problem->data;
    *dia = (km_dia){.count = number_diagonals(matrix, numbers), .stride = stride_of(matrix)};
    KM_TRY(km_check_padding(task, (double)dia->count * (double)dia->stride, error));
    KM_TAKE(pool, dia->offsets, dia->count, error);
    KM_TAKE_SIZED(pool, dia->values, dia->count * dia->stride, matrix->value_bytes, error);
    for (int64_t i = 0; i < matrix->rows + matrix->cols; i++)
        if (numbers[i])
            dia->offsets[numbers[i] - 1] = (int32_t)(i - matrix->rows);
#pragma omp parallel for if (matrix->nnz > KM_PARALLEL_ENTRIES)
    for (int64_t row = 0; row < matrix->rows; row++)
        for (int64_t d = 0, k = matrix->row_offsets[row]; d < dia->count; d++) {
            const bool stored =
                k < matrix->row_offsets[row + 1] && matrix->columns[k] - row == dia->offsets[d];
            km_place_value(matrix, stored ? k++ : -1, dia->values, d * dia->stride + row);
        }
    return KM_OK;
}

km_status km_dia_build(km_pool *pool, const km_case *task, km_dia *dia, km_error *error)
{
    const km_spmv *matrix = task->problem->data;
    km_pool scratch = {0};
    int32_t *numbers = NULL;
    KM_TRY(km_check_offsets(matrix->rows + matrix->cols, error));
    KM_TAKE(&scratch, numbers, matrix->rows + matrix->cols, error);
    const km_status status = fill_diagonals(pool, task, numbers, dia, error);
    km_pool_free(&scratch);
    return status;
}
