/* Column blocks, with y itself as the slots unless it is scaled. formats/column_blocks.h describes
 * them. */
#include "scaling.h"

enum { AHEAD = 2 * KM_CHUNK, LINE_ENTRIES = 16, LINE_VALUES = 64 / KM_VALUE_BYTES };

/* The kinds of chunk. All but the first have a next one in their block, and 16-bit offsets. */
enum kind { ANY, WHOLE, FETCHING /* the next one's x */ };

INLINE void add_chunk(const km_column_blocks *format, enum kind kind, int64_t chunk,
                      const real *restrict x, real *restrict y)
{
    const uint32_t *indices = format->indices + chunk * KM_CHUNK;
    const real *values = (const real *)format->values + chunk * KM_CHUNK,
               *next_x = x + format->bases[chunk + (kind == FETCHING)];
    const uint16_t *high = kind == ANY && format->high ? format->high + chunk * KM_CHUNK : NULL;
    x += format->bases[chunk];
    for (int first = 0; first < KM_CHUNK; first += LINE_ENTRIES) {
        __builtin_prefetch(indices + first + AHEAD);
        for (int i = first; i < first + LINE_ENTRIES; i += LINE_VALUES)
            __builtin_prefetch(values + i + AHEAD);
#pragma GCC unroll 16
        for (int i = first; i < first + LINE_ENTRIES; i++) {
            if (kind == FETCHING && i % (LINE_VALUES / 8) == 0)
                __builtin_prefetch(next_x + (indices[i + KM_CHUNK] >> 16));
            if (kind != ANY || (uint16_t)indices[i] != KM_NO_SLOT)
                y[(uint16_t)indices[i]] +=
                    values[i] * x[indices[i] >> 16 | (high ? (uint32_t)high[i] << 16 : 0)];
        }
    }
}

BODY(column_blocks)
{
    const km_cpu_blocks_format *built = task->format;
    const km_column_blocks format = built->blocks;
    const struct scaling scaling = scaling_of(task);
    for (int64_t i = km_share(task, thread, format.count, 1);
         i < km_share(task, thread + 1, format.count, 1); i++) {
        const km_column_block *block = &format.blocks[i];
        real *y = (real *)task->output + block->first_row,
             *slots = scaling.is_used ? (real *)built->slots + thread * format.most_slots : y;
        memset(slots, 0, (size_t)block->slots * sizeof *slots);
        for (int64_t chunk = block->first_chunk; chunk < block[1].first_chunk; chunk++)
            if (format.high || chunk + 1 == block[1].first_chunk)
                add_chunk(&format, ANY, chunk, task->input, slots);
            else if (built->fetches)
                add_chunk(&format, FETCHING, chunk, task->input, slots);
            else
                add_chunk(&format, WHOLE, chunk, task->input, slots);
        if (scaling.is_used)
            put_rows(scaling, slots, block->slots, y);
    }
}
