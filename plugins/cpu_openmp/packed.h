/* The packed format of sell, slices and blocks. Each thread has a part of its own, which it writes
 * and then reads from front to back. A part is a list of units, of two shapes:
 *
 * A slice gives each lane of a vector a row, padded to the slice's longest. Its rows are either
 * neighbours or, once sorted by length, listed before its columns as 16-bit offsets.
 * A block is up to six neighbouring rows with the same columns, or one row, and lays each along the
 * lanes; its rows share each gather from x, and only its indices are padded.
 *
 * Columns are offsets from the unit's base, narrow where 16 bits reach. A slice whose rows lie
 * along the same diagonals needs no gather: it has an offset and a mask of lanes for each step, and
 * shares them with the slice before it if they are equal. A block whose columns come in runs has a
 * narrow offset for each pair of neighbours, which halves its loads from x. */
#pragma once

#include "kernels.h"

enum { KM_WIDE, KM_NARROW, KM_DIAGONAL, KM_PAIRED };
enum { KM_MOST_BLOCK_ROWS = 6 };

typedef struct km_unit {
    int32_t first_row, base;
    int32_t length;    /* steps of a slice; entries of a block's row */
    uint32_t index_at; /* in the part's words */
    uint8_t kind, rows;
    bool is_block, listed;
    bool carried; /* the block is the start of a row that a later thread owns */
} km_unit;

typedef struct km_part {
    _Alignas(64) km_unit *units;
    int32_t *words;
    void *values;
    int64_t unit_count, word_count, value_count;
} km_part;

/* Which of the format's features a kernel uses. */
typedef struct km_packing {
    int64_t window;       /* of rows that may be sorted by length */
    int64_t longest_lane; /* longer rows become blocks */
    bool compact;         /* narrow and diagonal indices, and long rows split among threads */
} km_packing;

/* One thread's writer. Without arrays in its part, it only counts. */
typedef struct km_packer {
    const km_spmv *matrix;
    km_packing packing;
    int lanes;
    km_part *part;
    int64_t shared_at, shared_words; /* of the last diagonal slice with words of its own */
} km_packer;

/* `rows` lists `count` rows; all are at or above `first_row`, and within 2^16 of it. */
void km_pack_slice(km_packer *packer, int64_t first_row, const int32_t *rows, int count);
/* `rows` rows from `row` on, each with the `length` entries that the first has from `entry` on. */
void km_pack_block(km_packer *packer, int64_t row, int rows, int64_t entry, int64_t length,
                   bool carried);
