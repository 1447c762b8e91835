/* Column blocks, with y itself as the slots unless it is scaled. formats/column_blocks.h describes
 * them. */
#include "scaling.h"

INLINE void add_chunk(const km_column_blocks *format, bool wide, bool padded, int64_t chunk,
                      const real *restrict x, real *restrict y)
{
    const uint32_t *indices = format->indices + chunk * KM_CHUNK;
    const real *values = (const real *)format->values + chunk * KM_CHUNK;
    x += format->bases[chunk];
#pragma GCC unroll 8
    for (int i = 0; i < KM_CHUNK; i++)
        if (!padded || (uint16_t)indices[i] != KM_NO_SLOT)
            y[(uint16_t)indices[i]] +=
                values[i] * x[indices[i] >> 16 |
                              (wide ? (uint32_t)format->high[chunk * KM_CHUNK + i] << 16 : 0)];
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
                add_chunk(&format, format.high != NULL, true, chunk, task->input, slots);
            else
                add_chunk(&format, false, false, chunk, task->input, slots);
        if (scaling.is_used)
            put_rows(scaling, slots, block->slots, y);
    }
}
