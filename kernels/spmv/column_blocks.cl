/* Column blocks: a group keeps its rows of y in local memory while it sweeps x from left to right.
 * formats/column_blocks.h has the format. 32 threads share a chunk, with 4 entries each. */

#define BLOCK_PARAMETERS                                                                           \
    IN(int4)                                                                                       \
    blocks, IN(int4) spreads, IN(int) bases, IN(uint) indices, IN(ushort) high, IN(real) values,   \
        IN(real) x, OUTPUT_PARAMETERS

struct chunk {
    int base;
    uint index[4];
    real value[4];
};

DEVICE struct chunk load_chunk(int number, IN(int) bases, IN(uint) indices, IN(real) values)
{
    const size_t first = (size_t)number * 128 + THREAD % 32;
    struct chunk chunk;
    chunk.base = bases[number];
    UNROLL
    for (int j = 0; j < 4; j++) {
        chunk.index[j] = ONCE(indices + first + 32 * j);
        chunk.value[j] = ONCE(values + first + 32 * j);
    }
    return chunk;
}

/* The next chunk is on its way while this one gathers and adds. */
DEVICE void add_chunks(bool wide, int number, int end, IN(int) bases, IN(uint) indices,
                       IN(ushort) high, IN(real) values, IN(real) x, LOCAL real *slots)
{
    if (number >= end)
        return;
    for (struct chunk next = load_chunk(number, bases, indices, values); number < end;
         number += THREADS / 32) {
        const struct chunk chunk = next;
        real factors[4];
        UNROLL
        for (int j = 0; j < 4; j++)
            factors[j] =
                x[chunk.base +
                  (chunk.index[j] >> 16 |
                   (wide ? (uint)high[(size_t)number * 128 + THREAD % 32 + 32 * j] << 16 : 0))];
        if (number + THREADS / 32 < end)
            next = load_chunk(number + THREADS / 32, bases, indices, values);
        UNROLL
        for (int j = 0; j < 4; j++)
            if ((chunk.index[j] & 0xffff) != 0xffff)
                local_add(slots + (chunk.index[j] & 0xffff), chunk.value[j] * factors[j]);
    }
}

DEVICE void multiply_block(bool wide, BLOCK_PARAMETERS, LOCAL real *slots)
{
    const int4 block = blocks[GROUP_ID], next = blocks[GROUP_ID + 1];
    for (int slot = THREAD; slot < block.y; slot += THREADS)
        slots[slot] = 0;
    BARRIER();
    add_chunks(wide, block.z + THREAD / 32, next.z, bases, indices, high, values, x, slots);
    BARRIER();
    for (int i = block.w + THREAD; i < next.w; i += THREADS) {
        const int4 spread = spreads[i];
        real sum = slots[spread.x];
        for (int extra = 0; extra < spread.z; extra++)
            sum += slots[spread.y + extra];
        slots[spread.x] = sum;
    }
    BARRIER();
    for (int slot = THREAD; slot < next.x - block.x; slot += THREADS)
        put_row(OUTPUT_ARGUMENTS, block.x + slot, slots[slot]);
}

LARGE_KERNEL(column_blocks, BLOCK_PARAMETERS)
{
    multiply_block(false, blocks, spreads, bases, indices, high, values, x, OUTPUT_ARGUMENTS,
                   SCRATCH);
}

LARGE_KERNEL(wide_column_blocks, BLOCK_PARAMETERS)
{
    multiply_block(true, blocks, spreads, bases, indices, high, values, x, OUTPUT_ARGUMENTS,
                   SCRATCH);
}
