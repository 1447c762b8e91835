/* The memory of one thread's stream of units. Its size is not known beforehand, so it comes in
 * chunks. The thread is the first to touch them, and what it leaves untouched costs nothing. */
#include "packer.h"

enum { JUMP_BYTES = 2 * sizeof(km_unit) };

static void write_jump(char *at, const char *target)
{
    *(km_unit *)at = (km_unit){.kind = KM_JUMP};
    memcpy(at + sizeof(km_unit), (const void *)&target, sizeof target);
}

void km_leave_chunk(km_packer *packer, const char *next)
{
    write_jump(packer->at, next);
    /* `memory_bytes` is to count what is used. */
    __atomic_fetch_sub(&packer->pool->bytes, packer->end - packer->at, __ATOMIC_RELAXED);
}

static void take_chunk(km_packer *packer, int64_t least_bytes)
{
    const int64_t bytes = least_bytes + packer->chunk_bytes;
    char *chunk = NULL;
#pragma omp critical /* the pool asks the core how much memory is left */
    chunk = km_pool_take(packer->pool, bytes + JUMP_BYTES, 1);
    if (packer->at)
        km_leave_chunk(packer, chunk);
    packer->at = chunk;
    packer->end = chunk ? chunk + bytes : NULL;
}

void km_open_stream(km_packer *packer, int64_t carried_row)
{
    take_chunk(packer, 0);
    packer->chunk_bytes /= 4;
    packer->cuts[packer->cut_count++] = (km_cut){packer->at, 0, carried_row};
}

static void start_unit(km_packer *packer, km_unit unit, const int32_t *offsets, int64_t bytes)
{
    const size_t offset_bytes = offsets ? (size_t)unit.steps * sizeof *offsets : 0;
    bytes += (int64_t)(sizeof unit + offset_bytes) + KM_LINE_BYTES;
    if (bytes > packer->end - packer->at)
        take_chunk(packer, bytes);
    packer->last = (km_unit *)packer->at;
    if (!packer->at)
        return;
    *packer->last = unit;
    packer->at += sizeof unit;
    if (offsets) {
        memcpy(packer->at, offsets, offset_bytes);
        packer->at += offset_bytes + km_bytes_to_line(packer->at + offset_bytes);
    }
}

char *km_add_slice(km_packer *packer, km_unit unit, bool joins_last, const int32_t *offsets,
                   int64_t bytes)
{
    unit.rows_are = packer->rows_are;
    if (packer->at && (!joins_last || packer->last->rows_are != unit.rows_are ||
                       packer->last->slices == UINT8_MAX || bytes > packer->end - packer->at))
        start_unit(packer, unit, offsets, bytes);
    if (!packer->at)
        return NULL;
    char *slice = memset(packer->at, 0, (size_t)bytes);
    packer->last->slices++;
    packer->at += bytes;
    packer->cost += bytes;
    return slice;
}

void km_offer_cut(km_packer *packer, int64_t carried_row)
{
    if (!packer->at || packer->rows_are != KM_UNTOUCHED || packer->region.order == KM_BY_STRIPES ||
        packer->cut_count == KM_MOST_CUTS ||
        packer->cost < packer->cuts[packer->cut_count - 1].cost + packer->cost_between_cuts)
        return;
    packer->cuts[packer->cut_count++] = (km_cut){packer->at, packer->cost, carried_row};
    packer->last = NULL;
}
