/* Helpers for converting the CSR matrix to other formats. */
#include "formats/csr.h"

#include <omp.h>

#define MAX_PADDING_OPTION(fallback)                                                               \
    {                                                                                              \
        sizeof(km_option), KM_REAL, "max_padding",                                                 \
            "declines a matrix that would store more than this many values an entry", fallback, 1, \
            1e9, NULL, KM_WORDS("300")                                                             \
    }

const km_option km_max_padding_option = MAX_PADDING_OPTION("3");
const km_option km_vendor_padding_option = MAX_PADDING_OPTION("10");
const km_option km_window_option = KM_INTEGER_OPTION(
    "window", "1024", 1, 32768,
    "rows are sorted by length within windows of this many; 1 keeps their order", "1", "100");

km_status km_check_padding(const km_case *task, double slots, km_error *error)
{
    const double nnz = (double)((const km_spmv *)task->problem->data)->nnz,
                 limit = km_number(task->settings, km_max_padding_option.name);
    if (slots <= limit * nnz)
        return KM_OK;
    return KM_FAIL(error, KM_UNSUPPORTED,
                   "padding would store %.1f values an entry, and max_padding is %g", slots / nnz,
                   limit);
}

km_status km_check_offsets(int64_t count, km_error *error)
{
    const int64_t overshoot = 1 << 20; /* how far a kernel's last tile may index past the end */
    return count < INT32_MAX - overshoot
               ? KM_OK
               : KM_FAIL(error, KM_UNSUPPORTED,
                         "%lld items are beyond this kernel's 32-bit offsets", (long long)count);
}

km_status km_narrow_offsets(km_pool *pool, const km_spmv *matrix, int32_t **offsets,
                            km_error *error)
{
    KM_TRY(km_check_offsets(matrix->nnz, error));
    KM_TAKE(pool, *offsets, matrix->rows + 1, error);
#pragma omp parallel for if (matrix->rows > KM_PARALLEL_ENTRIES)
    for (int64_t row = 0; row <= matrix->rows; row++)
        (*offsets)[row] = (int32_t)matrix->row_offsets[row];
    return KM_OK;
}

km_path_point km_merge_path(const km_spmv *matrix, int64_t steps)
{
    steps = KM_LESSER(steps, matrix->rows + matrix->nnz);
    int64_t low = KM_GREATER(steps - matrix->nnz, 0), high = KM_LESSER(steps, matrix->rows);
    while (low < high) {
        const int64_t middle = low + (high - low) / 2;
        if (matrix->row_offsets[middle + 1] + middle < steps)
            low = middle + 1;
        else
            high = middle;
    }
    return (km_path_point){low, steps - low};
}

uint64_t *km_radix_sort(uint64_t *items, uint64_t *spare, int64_t count, uint32_t most_key)
{
    enum { MOST_BITS = 11 };
    const int key_bits = most_key ? 32 - __builtin_clz(most_key) : 0;
    const int passes = (int)km_divide_up(key_bits, count < 1024 ? 8 : MOST_BITS);
    for (int pass = 0; pass < passes; pass++) {
        const int bits = (int)km_divide_up(key_bits, passes), shift = 32 + pass * bits;
        const uint32_t mask = (1U << bits) - 1;
        uint32_t starts[(1 << MOST_BITS) + 1];
        memset(starts, 0, (mask + 2) * sizeof *starts);
        for (int64_t i = 0; i < count; i++)
            starts[(items[i] >> shift & mask) + 1]++;
        for (uint32_t digit = 0; digit < mask; digit++)
            starts[digit + 1] += starts[digit];
        for (int64_t i = 0; i < count; i++)
            spare[starts[items[i] >> shift & mask]++] = items[i];
        uint64_t *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}

void km_sort_by_length(const km_spmv *matrix, int32_t *rows, int64_t count, uint64_t *room)
{
    int64_t longest = 0;
    for (int64_t i = 0; i < count; i++)
        longest = KM_GREATER(longest, km_row_length(matrix, rows[i]));
    for (int64_t i = 0; i < count; i++)
        room[i] = (uint64_t)(longest - km_row_length(matrix, rows[i])) << 32 | (uint64_t)rows[i];
    const uint64_t *sorted = km_radix_sort(room, room + count, count, (uint32_t)longest);
    for (int64_t i = 0; i < count; i++)
        rows[i] = (int32_t)sorted[i];
}

km_status km_order_rows(km_pool *pool, const km_spmv *matrix, int64_t window, int32_t **order,
                        km_error *error)
{
    km_pool scratch = {0};
    uint64_t *sort_buffers = NULL;
    window = KM_GREATER(KM_LESSER(window, matrix->rows), 1);
    const int64_t room = km_round_up(2 * window, 16);
    KM_TAKE(pool, *order, matrix->rows, error);
    KM_TAKE(&scratch, sort_buffers, room * omp_get_max_threads(), error);
#pragma omp parallel for if (matrix->rows > KM_PARALLEL_ENTRIES)
    for (int64_t first = 0; first < matrix->rows; first += window) {
        const int64_t count = KM_LESSER(window, matrix->rows - first);
        for (int64_t row = first; row < first + count; row++)
            (*order)[row] = (int32_t)row;
        km_sort_by_length(matrix, *order + first, count,
                          sort_buffers + room * omp_get_thread_num());
    }
    km_pool_free(&scratch);
    return KM_OK;
}
