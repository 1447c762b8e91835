/* Assembles triplets into CSR. The result does not depend on the number of threads. */
#include "sources/triplets.h"

#include "base/parallel.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { MOST_PARTS = 8, SHORT_ROW = 32, DROPPED = -1, ENTRIES_WORTH_A_THREAD = 1 << 16 };

struct assembly {
    const km_triplets *triplets;
    km_matrix *matrix;
    _Atomic int64_t duplicates;
};

/* Every thread reads all entries and takes those of its own rows, so none needs a lock. */
static void count_rows(void *context, int64_t begin, int64_t end)
{
    const struct assembly *assembly = context;
    int64_t *lengths = assembly->matrix->row_offsets + 1;
    const bool mirrored = assembly->triplets->symmetry != KM_GENERAL;
    KM_EACH(segment, assembly->triplets->segments)
        for (const km_triplet *entry = segment->items, *last = entry + segment->count; entry < last;
             entry++) {
            if (entry->row >= begin && entry->row < end)
                lengths[entry->row]++;
            if (mirrored && entry->column != entry->row && entry->column >= begin &&
                entry->column < end)
                lengths[entry->column]++;
        }
}

static void place(const km_matrix *matrix, int32_t row, int32_t column, double value)
{
    const int64_t k = matrix->row_offsets[row]++;
    matrix->columns[k] = column;
    matrix->values[k] = value;
}

/* Leaves each row's offset at the row's end. */
static void fill_rows(void *context, int64_t begin, int64_t end)
{
    const struct assembly *assembly = context;
    const km_matrix matrix = *assembly->matrix;
    const km_symmetry symmetry = assembly->triplets->symmetry;
    KM_EACH(segment, assembly->triplets->segments)
        for (const km_triplet *entry = segment->items, *last = entry + segment->count; entry < last;
             entry++) {
            if (entry->row >= begin && entry->row < end)
                place(&matrix, entry->row, entry->column, entry->value);
            if (symmetry != KM_GENERAL && entry->column != entry->row && entry->column >= begin &&
                entry->column < end)
                place(&matrix, entry->column, entry->row,
                      symmetry == KM_SKEW ? -entry->value : entry->value);
        }
}

static void sort_short_row(int32_t *columns, double *values, int64_t length)
{
    for (int64_t i = 1; i < length; i++) {
        const int32_t column = columns[i];
        const double value = values[i];
        int64_t j = i;
        for (; j > 0 && columns[j - 1] > column; j--) {
            columns[j] = columns[j - 1];
            values[j] = values[j - 1];
        }
        columns[j] = column;
        values[j] = value;
    }
}

/* `row` holds an entry's place in its row, which makes the sort stable. */
static int compare_entries(const void *left, const void *right)
{
    const km_triplet *a = left, *b = right;
    return a->column != b->column ? KM_COMPARE(a->column, b->column) : KM_COMPARE(a->row, b->row);
}

static void sort_long_row(int32_t *columns, double *values, int64_t length)
{
    km_triplet *entries = km_alloc((size_t)length, sizeof *entries);
    for (int64_t i = 0; i < length; i++)
        entries[i] = (km_triplet){(int32_t)i, columns[i], values[i]};
    km_sort(entries, (size_t)length, sizeof *entries, compare_entries);
    for (int64_t i = 0; i < length; i++) {
        columns[i] = entries[i].column;
        values[i] = entries[i].value;
    }
    free(entries);
}

/* Returns how many entries it summed into another and marked as dropped. */
static int64_t tidy_row(int32_t *columns, double *values, int64_t length)
{
    int64_t ordered = 1, dropped = 0;
    while (ordered < length && columns[ordered - 1] < columns[ordered])
        ordered++;
    if (ordered >= length)
        return 0;
    (length <= SHORT_ROW ? sort_short_row : sort_long_row)(columns, values, length);
    for (int64_t kept = 0, i = 1; i < length; i++) {
        if (columns[i] != columns[kept]) {
            kept = i;
            continue;
        }
        values[kept] += values[i];
        columns[i] = DROPPED;
        dropped++;
    }
    return dropped;
}

static void tidy_rows(void *context, int64_t begin, int64_t end)
{
    struct assembly *assembly = context;
    const km_matrix *matrix = assembly->matrix;
    int64_t dropped = 0;
    for (int64_t row = begin; row < end; row++) {
        const int64_t first = matrix->row_offsets[row];
        dropped += tidy_row(matrix->columns + first, matrix->values + first,
                            matrix->row_offsets[row + 1] - first);
    }
    assembly->duplicates += dropped;
}

static void remove_dropped(km_matrix *matrix)
{
    matrix->nnz = 0;
    for (int64_t row = 0, k = 0; row < matrix->rows; row++) {
        for (; k < matrix->row_offsets[row + 1]; k++)
            if (matrix->columns[k] != DROPPED) {
                matrix->columns[matrix->nnz] = matrix->columns[k];
                matrix->values[matrix->nnz++] = matrix->values[k];
            }
        matrix->row_offsets[row + 1] = matrix->nnz;
    }
}

static int64_t rows_per_thread(const km_triplets *triplets)
{
    int64_t entries = 0;
    KM_EACH(segment, triplets->segments)
        entries += segment->count;
    const int64_t threads = km_allowed_cpu_count();
    return triplets->rows /
               KM_MIN(KM_MIN(threads, MOST_PARTS), entries / ENTRIES_WORTH_A_THREAD + 1) +
           1;
}

km_status km_triplets_assemble(const km_triplets *triplets, km_matrix *matrix, km_error *error)
{
    struct assembly assembly = {.triplets = triplets, .matrix = matrix};
    const int64_t grain = rows_per_thread(triplets);
    KM_TRY(km_matrix_start(matrix, triplets->rows, triplets->cols, error));
    km_parallel_for(matrix->rows, grain, count_rows, &assembly);
    KM_TRY(km_matrix_allocate_entries(matrix, error));
    km_parallel_for(matrix->rows, grain, fill_rows, &assembly);
    memmove(matrix->row_offsets + 1, matrix->row_offsets, (size_t)matrix->rows * sizeof(int64_t));
    matrix->row_offsets[0] = 0;
    km_parallel_for(matrix->rows, KM_ROW_GRAIN, tidy_rows, &assembly);
    matrix->duplicates = assembly.duplicates;
    if (matrix->duplicates)
        remove_dropped(matrix);
    return KM_OK;
}
