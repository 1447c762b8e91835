/* Merges neighbouring rows into panels. */
#include "formats/panels.h"

/* No panel crosses from one block of rows to the next, so threads can take whole blocks. */
enum { BLOCK_ROWS = 1536, SHORT_PANEL = 24, SAMPLES = 256 };

/* Goes through the columns of some neighbouring rows, in order. */
struct merge {
    const km_spmv *matrix;
    int rows;
    int64_t next[KM_TALLEST_PANEL], end[KM_TALLEST_PANEL];
};

struct size {
    int64_t panels, columns;
};

struct arrays {
    int32_t *first_rows, *columns;
    int64_t *offsets;
    void *values;
};

static struct merge start_merge(const km_spmv *matrix, int64_t row, int rows)
{
    struct merge merge = {matrix, rows};
    for (int i = 0; i < rows; i++) {
        merge.next[i] = matrix->row_offsets[row + i];
        merge.end[i] = matrix->row_offsets[row + i + 1];
    }
    return merge;
}

/* Returns the next column or INT32_MAX, and gives each row's entry there or -1. */
static inline int32_t next_column(struct merge *merge, int64_t *entries)
{
    int32_t columns[KM_TALLEST_PANEL], least = INT32_MAX;
    for (int i = 0; i < KM_TALLEST_PANEL; i++) {
        columns[i] =
            merge->next[i] < merge->end[i] ? merge->matrix->columns[merge->next[i]] : INT32_MAX;
        least = KM_LESSER(least, columns[i]);
    }
    for (int i = 0; i < KM_TALLEST_PANEL; i++) {
        entries[i] = columns[i] == least ? merge->next[i] : -1;
        merge->next[i] += columns[i] == least;
    }
    return least;
}

/* Returns how many of the `most` rows from `row` on make a panel, and gives its columns. */
static int measure_panel(const km_spmv *matrix, int64_t row, int most, int64_t *columns)
{
    struct merge merge = start_merge(matrix, row, most);
    int64_t entries[KM_TALLEST_PANEL], added[KM_TALLEST_PANEL] = {0};
    while (next_column(&merge, entries) != INT32_MAX) {
        int first = 0;
        while (first + 1 < KM_TALLEST_PANEL && entries[first] < 0)
            first++;
        added[first]++;
    }
    int rows = 1;
    for (*columns = added[0]; rows < most; *columns += added[rows++]) {
        const int64_t length = km_row_length(matrix, row + rows), shared = length - added[rows];
        if (*columns + added[rows] > SHORT_PANEL && 2 * shared < KM_GREATER(length, *columns))
            break;
    }
    return rows;
}

static void write_panel(const km_spmv *matrix, int height, int64_t row, int rows, struct size at,
                        const struct arrays *arrays)
{
    struct merge merge = start_merge(matrix, row, rows);
    int64_t entries[KM_TALLEST_PANEL];
    arrays->first_rows[at.panels] = (int32_t)row;
    arrays->offsets[at.panels] = at.columns;
    for (int32_t column; (column = next_column(&merge, entries)) != INT32_MAX; at.columns++) {
        arrays->columns[at.columns] = column;
        for (int i = 0; i < height && i < KM_TALLEST_PANEL; i++)
            km_place_value(matrix, entries[i], arrays->values, at.columns * height + i);
    }
}

/* Notes the rows of each panel at its first, and returns the block's size. */
static struct size measure_block(const km_spmv *matrix, int height, int64_t block, uint8_t *heights,
                                 int32_t *lengths)
{
    const int64_t end = KM_LESSER((block + 1) * BLOCK_ROWS, matrix->rows);
    struct size size = {0};
    for (int64_t row = block * BLOCK_ROWS, columns = 0; row < end; row += heights[row]) {
        heights[row] =
            (uint8_t)measure_panel(matrix, row, (int)KM_LESSER(height, end - row), &columns);
        lengths[row] = (int32_t)columns;
        size = (struct size){size.panels + 1, size.columns + columns};
    }
    return size;
}

static km_status merge_rows(km_pool *pool, km_pool *scratch, const km_spmv *matrix,
                            km_panels *panels, km_error *error)
{
    const int64_t blocks = km_divide_up(matrix->rows, BLOCK_ROWS);
    struct size *starts = NULL;
    uint8_t *heights = NULL;
    int32_t *lengths = NULL;
    struct arrays arrays;
    KM_TAKE(scratch, starts, blocks + 1, error);
    KM_TAKE(scratch, heights, matrix->rows, error);
    KM_TAKE(scratch, lengths, matrix->rows, error);
    starts[0] = (struct size){0};
#pragma omp parallel for schedule(dynamic) if (matrix->nnz > KM_PARALLEL_ENTRIES)
    for (int64_t block = 0; block < blocks; block++)
        starts[block + 1] = measure_block(matrix, panels->height, block, heights, lengths);
    for (struct size *start = starts; start < starts + blocks; start++)
        start[1] =
            (struct size){start->panels + start[1].panels, start->columns + start[1].columns};
    const struct size all = starts[blocks];
    KM_TAKE(pool, arrays.first_rows, all.panels + 1, error);
    KM_TAKE(pool, arrays.offsets, all.panels + 1, error);
    KM_TAKE(pool, arrays.columns, all.columns, error);
    KM_TAKE_SIZED(pool, arrays.values, all.columns * panels->height, matrix->value_bytes, error);
#pragma omp parallel for schedule(dynamic) if (matrix->nnz > KM_PARALLEL_ENTRIES)
    for (int64_t block = 0; block < blocks; block++) {
        struct size at = starts[block];
        for (int64_t row = block * BLOCK_ROWS; at.panels < starts[block + 1].panels;
             row += heights[row]) {
            write_panel(matrix, panels->height, row, heights[row], at, &arrays);
            at = (struct size){at.panels + 1, at.columns + lengths[row]};
        }
    }
    arrays.first_rows[all.panels] = (int32_t)matrix->rows;
    arrays.offsets[all.panels] = all.columns;
    *panels = (km_panels){panels->height, all.panels,     arrays.first_rows,
                          arrays.offsets, arrays.columns, arrays.values};
    return KM_OK;
}

km_status km_panels_build(km_pool *pool, const km_spmv *matrix, int height, km_panels *panels,
                          km_error *error)
{
    *panels = (km_panels){height,          matrix->rows,  NULL, matrix->row_offsets,
                          matrix->columns, matrix->values};
    if (height == 1)
        return KM_OK;
    km_pool scratch = {0};
    const km_status status = merge_rows(pool, &scratch, matrix, panels, error);
    km_pool_free(&scratch);
    return status;
}

double km_entries_a_panel_column(const km_spmv *matrix, int height)
{
    int64_t entries = 0, columns = 0;
    for (int64_t sample = 0; sample < SAMPLES && matrix->nnz; sample++) {
        int64_t row = km_merge_path(matrix, (matrix->nnz + matrix->rows) * sample / SAMPLES).row;
        for (int64_t end = KM_LESSER(row + (int64_t)4 * height, matrix->rows), count = 0;
             row < end;) {
            const int64_t first = row;
            if (matrix->row_offsets[end] - matrix->row_offsets[row] > KM_PARALLEL_ENTRIES / 8)
                break;
            row += measure_panel(matrix, row, (int)KM_LESSER(height, matrix->rows - row), &count);
            entries += matrix->row_offsets[row] - matrix->row_offsets[first];
            columns += count;
        }
    }
    return columns ? (double)entries / (double)columns : 1;
}
