/* Helpers for converting the CSR matrix to other formats. A conversion takes its arrays from a
 * pool. */
#pragma once

#include "support.h"

#include <kmeter/spmv.h>

KM_BEGIN_C

/* Below this many entries, starting threads costs more than it saves. */
enum { KM_PARALLEL_ENTRIES = 1 << 16 };

/* The host's form of a device's int4. */
typedef struct km_quad {
    int32_t x, y, z, w;
} km_quad;

static inline int64_t km_row_length(const km_spmv *matrix, int64_t row)
{
    return matrix->row_offsets[row + 1] - matrix->row_offsets[row];
}

/* Copies entry `k`'s value to values[at], in any precision. A negative `k` is padding, and writes
 * 0. */
static inline void km_place_value(const km_spmv *matrix, int64_t k, void *values, int64_t at)
{
    /* Only the width matters. Conversions do little else, and memcpy, which may alias anything,
     * would make them slower. */
    if (matrix->value_bytes == sizeof(float)) {
        ((float *)values)[at] = k < 0 ? 0 : ((const float *)matrix->values)[k];
    } else if (matrix->value_bytes == sizeof(double)) {
        ((double *)values)[at] = k < 0 ? 0 : ((const double *)matrix->values)[k];
    } else {
        const int64_t words = matrix->value_bytes / (int64_t)sizeof(uint16_t);
        for (int64_t i = 0; i < words; i++)
            ((uint16_t *)values)[at * words + i] =
                k < 0 ? 0 : ((const uint16_t *)matrix->values)[k * words + i];
    }
}

extern const km_option km_max_padding_option, km_window_option;
/* max_padding with a higher default, so that a baseline is not declined where it might win. */
extern const km_option km_vendor_padding_option;
/* Returns KM_UNSUPPORTED if storing `slots` values would exceed the case's option max_padding,
 * which the kernel must declare. */
km_status km_check_padding(const km_case *task, double slots, km_error *error);
/* Returns KM_UNSUPPORTED if 32-bit offsets cannot reach `count` items. */
km_status km_check_offsets(int64_t count, km_error *error);
/* Copies the row offsets as 32-bit numbers. */
km_status km_narrow_offsets(km_pool *pool, const km_spmv *matrix, int32_t **offsets,
                            km_error *error);

/* The merge path (Merrill and Garland 2016) goes through the matrix with one step for each entry
 * and one for each row's end. Equal stretches of it are equal work, whatever the rows' lengths. */
typedef struct km_path_point {
    int64_t row, entry;
} km_path_point;
/* How many rows and entries are done after `steps`. */
km_path_point km_merge_path(const km_spmv *matrix, int64_t steps);

/* Sorts by the high 32 bits, which are at most `most_key`, and keeps the order of equals.
 * Returns whichever of the two arrays holds the result. */
uint64_t *km_radix_sort(uint64_t *items, uint64_t *spare, int64_t count, uint32_t most_key);
/* Sorts the row numbers in `rows`, longest row first. `room` is scratch for 2 * count words. */
void km_sort_by_length(const km_spmv *matrix, int32_t *rows, int64_t count, uint64_t *room);
/* Lists all rows, sorted longest first within each run of `window` rows. */
km_status km_order_rows(km_pool *pool, const km_spmv *matrix, int64_t window, int32_t **order,
                        km_error *error);

KM_END_C
