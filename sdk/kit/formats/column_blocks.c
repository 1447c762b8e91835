/* Blocks of rows whose entries are sorted by column. */
#include "formats/column_blocks.h"

#include <omp.h>

/* A row is spread so that no slot gets much more than 1 / SHARES of its block's entries. */
enum { SHARES = 512, LEAST_SLOT_ENTRIES = 32 };

struct builder {
    const km_spmv *matrix;
    km_column_shape shape;
    km_column_blocks *built;
    int64_t slot_entries, most_entries;
};

static int64_t extra_slots_for(const struct builder *builder, int64_t row)
{
    const int64_t length = km_row_length(builder->matrix, row);
    if (!builder->shape.spread || length <= builder->slot_entries)
        return 0;
    return KM_LESSER(length / builder->slot_entries, KM_LESSER(SHARES, builder->shape.slots - 1));
}

/* Cuts the rows into about `wanted` blocks of equal work. Only counts, until `blocks` is allocated.
 */
static void cut_into_blocks(struct builder *builder, int64_t wanted)
{
    const km_spmv *matrix = builder->matrix;
    km_column_blocks *built = builder->built;
    built->count = built->chunks = built->spread_count = built->most_slots = 0;
    builder->slot_entries = KM_GREATER(matrix->nnz / wanted / SHARES, LEAST_SLOT_ENTRIES);
    for (int64_t row = 0; row < matrix->rows; built->count++) {
        km_column_block block = {(int32_t)row, 0, (int32_t)built->chunks,
                                 (int32_t)built->spread_count};
        const int64_t done = matrix->row_offsets[row] + row,
                      end = done + km_divide_up(matrix->nnz + matrix->rows - done,
                                                KM_GREATER(wanted - built->count, 1));
        for (; row < matrix->rows &&
               (!block.slots ||
                matrix->row_offsets[row] + row + km_row_length(matrix, row) / 2 < end);
             row++) {
            const int64_t extras = extra_slots_for(builder, row);
            if (block.slots + 1 + extras > builder->shape.slots)
                break;
            block.slots += (int32_t)(1 + extras);
            built->spread_count += extras > 0;
        }
        const int64_t entries = matrix->row_offsets[row] - matrix->row_offsets[block.first_row];
        built->chunks += km_divide_up(entries, KM_CHUNK);
        built->most_slots = KM_GREATER(built->most_slots, block.slots);
        builder->most_entries = KM_GREATER(builder->most_entries, entries);
        if (built->blocks)
            built->blocks[built->count] = block;
    }
}

/* Gives each entry its slot, in the order of the rows. */
static void assign_slots(const struct builder *builder, const km_column_block *block,
                         uint16_t *slots)
{
    km_spread_row *spread = builder->built->spreads + block->first_spread;
    int32_t next_extra = block[1].first_row - block->first_row;
    for (int32_t row = block->first_row; row < block[1].first_row; row++) {
        const int32_t slot = row - block->first_row,
                      extras = (int32_t)extra_slots_for(builder, row);
        for (int64_t k = 0, turn = 0; k < km_row_length(builder->matrix, row);
             k++, turn = turn == extras ? 0 : turn + 1)
            *slots++ = (uint16_t)(turn ? next_extra + turn - 1 : slot);
        if (extras)
            *spread++ = (km_spread_row){slot, next_extra, extras, 0};
        next_extra += extras;
    }
}

/* Returns whether any entry needs its high bits. */
static bool fill_block(const struct builder *builder, const km_column_block *block, uint64_t *room)
{
    const km_spmv *matrix = builder->matrix;
    const km_column_blocks *built = builder->built;
    const int64_t first = matrix->row_offsets[block->first_row],
                  count = matrix->row_offsets[block[1].first_row] - first;
    uint16_t *slots = (uint16_t *)(room + 2 * count);
    assign_slots(builder, block, slots);
    for (int64_t i = 0; i < count; i++)
        room[i] = (uint64_t)matrix->columns[first + i] << 32 | (uint64_t)i;
    const uint64_t *sorted = km_radix_sort(room, room + count, count, (uint32_t)matrix->cols);
    uint32_t widest = 0;
    for (int64_t i = 0, at = (int64_t)block->first_chunk * KM_CHUNK;
         i < km_round_up(count, KM_CHUNK); i++, at++) {
        if (i % KM_CHUNK == 0)
            built->bases[at / KM_CHUNK] = (int32_t)(sorted[i] >> 32);
        const uint32_t offset =
            i < count ? (uint32_t)(sorted[i] >> 32) - (uint32_t)built->bases[at / KM_CHUNK] : 0;
        built->indices[at] = offset << 16 | (i < count ? slots[(uint32_t)sorted[i]] : KM_NO_SLOT);
        built->high[at] = (uint16_t)(offset >> 16);
        km_place_value(matrix, i < count ? first + (uint32_t)sorted[i] : -1, built->values, at);
        widest |= offset;
    }
    return widest >> 16;
}

static km_status fill_blocks(const struct builder *builder, km_error *error)
{
    km_column_blocks *built = builder->built;
    km_pool scratch = {0};
    uint64_t *sort_buffers = NULL;
    const int64_t room = km_round_up(builder->most_entries * 9 / 4 + 1, 8),
                  threads = KM_LESSER(omp_get_max_threads(), KM_GREATER(built->count, 1));
    bool wide = false;
    KM_TAKE(&scratch, sort_buffers, room * threads, error);
#pragma omp parallel for reduction(|                                                               \
                                   : wide) if (builder->matrix->nnz > KM_PARALLEL_ENTRIES &&       \
                                               threads == omp_get_max_threads())
    for (int64_t i = 0; i < built->count; i++)
        wide |= fill_block(builder, &built->blocks[i], sort_buffers + room * omp_get_thread_num());
    built->high = wide ? built->high : NULL;
    km_pool_free(&scratch);
    return KM_OK;
}

km_status km_column_blocks_build(km_pool *pool, const km_spmv *matrix, km_column_shape shape,
                                 km_column_blocks *blocks, km_error *error)
{
    struct builder builder = {.matrix = matrix, .shape = shape, .built = blocks};
    *blocks = (km_column_blocks){0};
    KM_TRY(km_check_offsets(matrix->nnz, error));
    int64_t wanted = km_round_up(matrix->rows / shape.slots + 1, shape.workers);
    cut_into_blocks(&builder, wanted);
    for (int attempt = 0; attempt < 3 && blocks->count > wanted; attempt++)
        cut_into_blocks(&builder, wanted = km_round_up(blocks->count, shape.workers));
    KM_TAKE(pool, blocks->blocks, blocks->count + 1, error);
    cut_into_blocks(&builder, wanted);
    blocks->blocks[blocks->count] = (km_column_block){
        (int32_t)matrix->rows, 0, (int32_t)blocks->chunks, (int32_t)blocks->spread_count};
    KM_TAKE(pool, blocks->spreads, blocks->spread_count, error);
    KM_TAKE(pool, blocks->bases, blocks->chunks, error);
    KM_TAKE(pool, blocks->indices, blocks->chunks * KM_CHUNK, error);
    KM_TAKE(pool, blocks->high, blocks->chunks * KM_CHUNK, error);
    KM_TAKE_SIZED(pool, blocks->values, blocks->chunks * KM_CHUNK, matrix->value_bytes, error);
    return fill_blocks(&builder, error);
}
