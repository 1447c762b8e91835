/* How a matrix's columns follow each other, from a sample of it. */
#include "spmv/locality.h"

enum {
    SECTOR_BYTES = 32,
    STRETCHES = 31,
    STRETCH_ENTRIES = 8192,
    SEEN_BITS = 17,
    SAMPLED_ROWS = 1021,
    LONGEST_SHIFT = 8
};

/* Counts by a hash of the sectors, and so misses up to 3% of them. */
static int64_t count_sectors(const km_spmv *matrix, int64_t first, int64_t count)
{
    uint64_t seen[(1 << SEEN_BITS) / 64] = {0};
    int64_t sectors = 0;
    for (int64_t k = first; k < first + count; k++) {
        const uint32_t sector = (uint32_t)matrix->columns[k] / (SECTOR_BYTES / matrix->value_bytes),
                       hash = sector * 0x9e3779b1U >> (32 - SEEN_BITS);
        sectors += !(seen[hash / 64] >> hash % 64 & 1);
        seen[hash / 64] |= 1ULL << hash % 64;
    }
    return sectors;
}

double km_sectors_for_each_entry(const km_spmv *matrix)
{
    const int64_t count = KM_LESSER(matrix->nnz, STRETCH_ENTRIES);
    int64_t sectors = 0;
    for (int i = 0; i < STRETCHES; i++)
        sectors += count_sectors(matrix, (matrix->nnz - count) * i / STRETCHES, count);
    return (double)sectors / (double)(count * STRETCHES);
}

static bool is_shifted(const km_spmv *matrix, int64_t row, int shift)
{
    const int32_t *own = matrix->columns + matrix->row_offsets[row],
                  *above = matrix->columns + matrix->row_offsets[row - shift];
    bool same = km_row_length(matrix, row) == km_row_length(matrix, row - shift);
    for (int64_t k = 0; same && k < km_row_length(matrix, row); k++)
        same = own[k] - shift == above[k];
    return same;
}

double km_share_of_shifted_rows(const km_spmv *matrix)
{
    int shifted = 0;
    for (int i = 0; i < SAMPLED_ROWS; i++) {
        const int64_t row = matrix->rows * i / SAMPLED_ROWS;
        bool found = false;
        for (int shift = 1; !found && shift <= KM_LESSER(row, LONGEST_SHIFT); shift++)
            found = is_shifted(matrix, row, shift);
        shifted += found;
    }
    return (double)shifted / SAMPLED_ROWS;
}
