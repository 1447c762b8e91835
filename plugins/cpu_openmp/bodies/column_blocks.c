/* Column blocks, with y itself as the slots; formats/column_blocks.h describes them. */
#include "formats/column_blocks.h"
#include "typed.h"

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
    const km_column_blocks format = *(const km_column_blocks *)task->format;
    for (int64_t i = km_share(task, thread, format.count, 1);
         i < km_share(task, thread + 1, format.count, 1); i++) {
        const km_column_block *block = &format.blocks[i];
        real *y = (real *)task->output + block->first_row;
        memset(y, 0, (size_t)block->slots * sizeof *y);
        for (int64_t chunk = block->first_chunk; chunk < block[1].first_chunk; chunk++)
            if (format.high || chunk + 1 == block[1].first_chunk)
                add_chunk(&format, format.high != NULL, true, chunk, task->input, y);
            else
                add_chunk(&format, false, false, chunk, task->input, y);
    }
}
