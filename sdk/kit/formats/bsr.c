/* BSR: CSR of dense square blocks. */
#include "formats/bsr.h"

enum { SAMPLED_ROWS = 997 };

/* Returns the number of blocks in a block row. Also writes them, once `values` is allocated. */
static int32_t merge_rows(const km_spmv *matrix, const km_bsr *bsr, int64_t block_row)
{
    const int block = bsr->block, rows = (int)KM_LESSER(block, matrix->rows - block_row * block);
    const int64_t *offsets = matrix->row_offsets + block_row * block;
    int64_t next[KM_LARGEST_BLOCK] = {0};
    memcpy(next, offsets, (size_t)rows * sizeof *next);
    for (int32_t count = 0;; count++) {
        int64_t least = matrix->cols;
        for (int i = 0; i < rows; i++)
            if (next[i] < offsets[i + 1])
                least = KM_LESSER(least, matrix->columns[next[i]]);
        if (least == matrix->cols)
            return count;
        const int64_t first = least / block * block,
                      at = bsr->values ? bsr->offsets[block_row] + count : 0;
        if (bsr->values)
            bsr->columns[at] = (int32_t)(least / block);
        for (int i = 0; i < block; i++)
            for (int j = 0; j < block; j++) {
                const bool stored =
                    i < rows && next[i] < offsets[i + 1] && matrix->columns[next[i]] == first + j;
                if (bsr->values)
                    km_place_value(matrix, stored ? next[i] : -1, bsr->values,
                                   (at * block + i) * block + j);
                next[i] += stored;
            }
    }
}

static int block_with_fewest_bytes(const km_spmv *matrix)
{
    int best = 2;
    double least_bytes = 0;
    for (int block = 2; block <= KM_LARGEST_BLOCK; block++) {
        const int64_t all = km_divide_up(matrix->rows, block),
                      sampled = KM_LESSER(all, SAMPLED_ROWS);
        double blocks = 0, entries = 0;
        for (int64_t i = 0; i < sampled; i++) {
            const int64_t block_row = i * all / sampled;
            blocks += merge_rows(matrix, &(km_bsr){.block = block}, block_row);
            entries +=
                (double)(matrix->row_offsets[KM_LESSER((block_row + 1) * block, matrix->rows)] -
                         matrix->row_offsets[block_row * block]);
        }
        const double bytes =
            blocks * (block * block * (double)matrix->value_bytes + 4) / KM_GREATER(entries, 1);
        if (block == 2 || bytes < least_bytes) {
            best = block;
            least_bytes = bytes;
        }
    }
    return best;
}

km_status km_bsr_build(km_pool *pool, const km_case *task, int block, km_bsr *bsr, km_error *error)
{
    const km_spmv *matrix = task->problem->data;
    block = block ? block : block_with_fewest_bytes(matrix);
    *bsr = (km_bsr){.block = block,
                    .block_rows = km_divide_up(matrix->rows, block),
                    .block_cols = km_divide_up(matrix->cols, block)};
    KM_TAKE(pool, bsr->offsets, bsr->block_rows + 1, error);
    bsr->offsets[0] = 0;
#pragma omp parallel for if (matrix->nnz > KM_PARALLEL_ENTRIES)
    for (int64_t block_row = 0; block_row < bsr->block_rows; block_row++)
        bsr->offsets[block_row + 1] = merge_rows(matrix, bsr, block_row);
    for (int64_t block_row = 0; block_row < bsr->block_rows; block_row++)
        bsr->offsets[block_row + 1] = (int32_t)(bsr->count += bsr->offsets[block_row + 1]);
    KM_TRY(km_check_padding(task, (double)bsr->count * block * block, error));
    KM_TRY(km_check_offsets(bsr->count * block * block, error));
    KM_TAKE(pool, bsr->columns, bsr->count, error);
    KM_TAKE_SIZED(pool, bsr->values, bsr->count * block * block, matrix->value_bytes, error);
#pragma omp parallel for if (matrix->nnz > KM_PARALLEL_ENTRIES)
    for (int64_t block_row = 0; block_row < bsr->block_rows; block_row++)
        (void)merge_rows(matrix, bsr, block_row);
    return KM_OK;
}
