/* One thread's conversion to the packed format. packed.c shares the rows among the threads,
 * regions.c orders them, windows.c sorts them into slices, and slices.c, contiguous.c, hints.c and
 * long_rows.c add those to the stream, whose memory stream.c keeps. shares.c joins the threads'
 * streams. */
#pragma once

#include "packed.h"

enum { KM_MOST_CUTS = 64, KM_LONGEST_LANE = 256, KM_SECOND_LEVEL_LINES = 1 << 14 };

/* Which of the format's features a kernel uses. */
typedef enum {
    KM_SELL,   /* none: wide indices, and a lane for each row */
    KM_SLICES, /* all but blocks and regions */
    KM_BLOCKS
} km_features;

/* Neighbouring rows with the same columns, or a stretch of one row. */
typedef struct km_group {
    int64_t entry; /* the first of the first row */
    int32_t row, height;
    int32_t length, blocks; /* entries in each row, and how many blocks cover those */
} km_group;

static inline km_group km_row_alone(const km_spmv *matrix, int64_t row)
{
    const int32_t length = (int32_t)km_row_length(matrix, row);
    return (km_group){matrix->row_offsets[row], (int32_t)row, 1, length, length};
}

typedef enum {
    KM_BY_ROWS,
    KM_BY_MIDDLE_COLUMNS,
    KM_BY_STRIPES /* of x, at which the longer rows are cut into pieces */
} km_row_order;

typedef struct km_region {
    km_row_order order;
    km_group *left; /* rows or pieces that its windows have not packed */
    uint64_t *keys; /* to sort those */
    int64_t count, room;
} km_region;

/* A place in the stream at which a thread may start. */
typedef struct km_cut {
    const char *at;
    int64_t cost;        /* of all that comes before */
    int64_t carried_row; /* whose first part comes before, or -1 */
} km_cut;

typedef struct km_packer {
    const km_spmv *matrix;
    km_features features;
    int lanes;
    int64_t window;    /* so many rows may be sorted together */
    int64_t load_cost; /* a load from x takes as long as so many bytes of the stream */

    km_group *groups; /* room for a window's, and to sort them */
    uint64_t *keys;
    km_region region;
    bool has_hints;
    uint32_t *cached_lines; /* for those, a model of the second-level cache */

    km_pool *pool;       /* NULL to count slots, and write nothing */
    int64_t chunk_bytes; /* how much memory to take next */
    char *at, *end;      /* the free part of the last chunk. NULL once the memory has run out */
    km_unit *last;       /* which may get more slices; or NULL */
    int64_t slots, cost; /* so far */

    km_cut cuts[KM_MOST_CUTS]; /* with the cost from this thread's start, until the streams are
                                  joined */
    int cut_count;
    km_row_state rows_are; /* a row's zero must be written before its sums, and so by one thread */
    int64_t cost_between_cuts;
} km_packer;

/* A column's line of x is its number shifted right by this. */
static inline int km_line_shift(const km_packer *packer)
{
    return __builtin_ctz((unsigned)packer->lanes);
}

/* stream.c. Returns `bytes` of zeros for a slice of the last unit, if that is not NULL and has
 * room, or else for the first slice of a new `unit`, after its `offsets` if it is KM_CONTIGUOUS.
 * Returns NULL if there is nothing to write to. */
char *km_add_slice(km_packer *packer, km_unit unit, bool joins_last, const int32_t *offsets,
                   int64_t bytes);
/* Lets a thread start here, unless another may start just before. */
void km_offer_cut(km_packer *packer, int64_t carried_row);
/* Takes the first chunk, and makes the first cut. */
void km_open_stream(km_packer *packer, int64_t carried_row);
/* Ends the stream with a jump to `next`. */
void km_leave_chunk(km_packer *packer, const char *next);

/* shares.c. Makes one stream of the threads', and gives each thread an equal cost of it. `starts`
 * is scratch for twice `threads + 1`. */
void km_share_streams(km_packer *packers, int threads, km_cut *starts, km_stream_share *shares);

/* slices.c. How many blocks of `width` columns cover the group's. Stops counting above `most`. */
int32_t km_count_blocks(const km_spmv *matrix, km_group group, int width, int64_t most);
/* What a block of a gathering step costs, in bytes of the stream. */
int64_t km_block_cost(const km_packer *packer, int height, int width);
/* A lane for each group. They have one height, and lie from `first_row` on: within 2^16 rows,
 * unless their blocks are single entries. */
void km_pack_slice(km_packer *packer, int64_t first_row, const km_group *groups, int count,
                   int width);
/* Clears a row for each lane. */
void km_pack_zeros(km_packer *packer, int64_t row);
/* Lays one group along the lanes. */
void km_pack_along_lanes(km_packer *packer, km_group group, int width, km_unit_ending ending);

/* contiguous.c. These pack only what costs less that way, and return whether they did. The first
 * takes a row for each lane, and the second a stretch of one row. */
bool km_pack_diagonals(km_packer *packer, int64_t row);
bool km_pack_dense(km_packer *packer, km_group group, km_unit_ending ending);

/* hints.c. Comes before these groups, if the packer has hints. */
void km_pack_hints(km_packer *packer, const km_group *groups, int64_t count);
/* long_rows.c */
void km_pack_long_row(km_packer *packer, km_group group, km_unit_ending ending);
/* windows.c */
void km_pack_window(km_packer *packer, int64_t first, int64_t end);
/* Packs the first `count` of the packer's groups: single rows from `first_row` on. */
void km_pack_groups(km_packer *packer, int64_t first_row, int64_t count);

/* regions.c */
void km_pack_rows(km_packer *packer, int64_t first, int64_t end);
/* Leaves a row to the region if its pieces are long enough, and returns whether it did. */
bool km_leave_in_pieces(km_packer *packer, km_group row);
