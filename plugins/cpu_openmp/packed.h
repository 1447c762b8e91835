/* The packed format of sell, slices and blocks: one stream of units, read from front to back.
 *
 * A unit is a km_unit and then some slices of one shape. A slice is a list of steps, and a step has
 * a cache line's worth of lanes. Each lane holds a block of the matrix, `height` rows by `width`
 * neighbouring columns, and pads it with zeros. A step is stored as an index for each lane, then a
 * line of values for each column and row of the blocks. Indices count from the unit's `base`, and
 * have 16 bits where those reach.
 *
 * The lanes of a KM_CONTIGUOUS step have neighbouring columns, so x needs no gather. The unit has
 * one index for each step, before its slices, and each slice lies further along the diagonal. */
#pragma once

#include "kernels.h"

enum { KM_MOST_LANES = 16, KM_MOST_HEIGHT = 4, KM_MOST_WIDTH = 3 };

typedef enum {
    KM_NARROW,
    KM_WIDE,
    KM_CONTIGUOUS,
    KM_HINTS, /* no product: fetch x at each of `steps` 32-bit columns, and `base` rows of y */
    KM_JUMP   /* the stream goes on at the address that follows the km_unit */
} km_unit_kind;

/* Where the lanes' sums go. */
typedef enum {
    KM_IN_ORDER,    /* to the rows from `row` on */
    KM_LISTED_WIDE, /* as the next, in 32 bits; only where a block is one entry */
    KM_LISTED,      /* to rows that the slice lists after its steps, in 16 bits from `row` */
    KM_SUMMED,      /* all to `row` and those below it in the block, with what has been carried */
    KM_CARRIED      /* all to the next unit, which goes on with this row */
} km_unit_ending;

/* What earlier units have done to a unit's rows of y. */
typedef enum {
    KM_UNTOUCHED,
    KM_CLEARED, /* they have applied beta, to a sum of zero */
    KM_STARTED  /* and they may have added other pieces of the rows */
} km_row_state;

typedef struct km_unit {
    int32_t row, base, steps;
    uint8_t slices, kind;
    uint8_t ending : 4, rows_are : 2;
    uint8_t height : 4, width : 4;
} km_unit;

/* How the stream is fetched ahead of its use; bodies/fetch.h describes each. */
typedef enum { KM_FETCH_NEAR, KM_FETCH_FAR, KM_FETCH_SPREAD, KM_FETCHES } km_fetch;

/* One thread's part of the stream; the task's `format` has one for each. The thread takes its legs
 * from the front. Cores can differ in speed, so the next thread takes from the back once it is
 * done with its own. No row is in two legs, so who takes which does not change the result. */
enum { KM_MOST_LEGS = 24 };
typedef struct km_stream_share {
    /* From the front in the low half, and from the back in the high one. 0 between products. */
    KM_ALIGNED(KM_LINE_BYTES) uint64_t claims;
    KM_ALIGNED(KM_LINE_BYTES) uint32_t leg_count;
    const char *starts[KM_MOST_LEGS + 1]; /* and the end */
    int64_t carried_row;                  /* which goes on in the next share, or -1 */
} km_stream_share;

/* Gives a leg but the first, which is the owner's; or returns false if none is left. */
bool km_claim_leg(km_stream_share *share, bool from_back, uint32_t *leg);

/* Of a column in a step, or of a listed row. */
static inline int km_index_bytes(bool is_wide)
{
    return is_wide ? sizeof(uint32_t) : sizeof(uint16_t);
}

/* The values of a KM_CONTIGUOUS unit start at a cache line. */
static inline ptrdiff_t km_bytes_to_line(const char *address)
{
    return (ptrdiff_t)(-(uintptr_t)address % KM_LINE_BYTES);
}
