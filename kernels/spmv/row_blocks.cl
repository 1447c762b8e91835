/* Row blocks: a group multiplies a tile of entries in the order of their columns, puts the products
 * in local memory in the order of their rows, and sums them. row_blocks.c has the format.
 */

#define TILE_PARAMETERS                                                                            \
    IN(int4)                                                                                       \
    tiles, IN(uint) jobs, IN(uint) indices, IN(ushort) high, IN(real) values, IN(real) x,          \
        OUTPUT_PARAMETERS

/* A job is a thread's share of a row: row (12 bits), start (12), count (5), log2 of lanes (3). */
DEVICE void do_job(uint job, bool given, OUTPUT_PARAMETERS, LOCAL const real *products,
                   LOCAL real *scratch)
{
    const int lanes = 1 << (job & 7), count = job >> 3 & 31;
    products += job >> 8 & 0xfff;
    real sum = 0;
    for (int j = 0; j < count; j++)
        sum += products[j * lanes];
    sum = team_sum(sum, lanes, scratch);
    if (given && (THREAD & (lanes - 1)) == 0)
        put_row(OUTPUT_ARGUMENTS, job >> 20, sum);
}

/* No load waits for another but x for its index, and a job for its tile. */
DEVICE void multiply_tile(int depth, bool wide, int number, TILE_PARAMETERS, LOCAL real *scratch)
{
    const int4 tile = tiles[number];
    const size_t first = (size_t)number * depth * GROUP + THREAD;
    LOCAL real *products = scratch + GROUP;
    uint index[8];
    real factors[8];
    UNROLL
    for (int j = 0; j < depth; j++) {
        index[j] = ONCE(indices + first + j * GROUP);
        factors[j] = ONCE(values + first + j * GROUP);
    }
    jobs += tile.y + THREAD;
    uint job = THREAD < tile.z ? ONCE(jobs) : 0,
         next = THREAD + GROUP < tile.z ? ONCE(jobs + GROUP) : 0;
    x = WHEN_READY(x);
    UNROLL
    for (int j = 0; j < depth; j++)
        factors[j] *= x[index[j] >> 12 | (wide ? (uint)high[first + j * GROUP] << 20 : 0)];
    UNROLL
    for (int j = 0; j < depth; j++)
        products[index[j] & 0xfff] = factors[j];
    y = WHEN_READY(y);
    BARRIER();
    for (int done = 0; done < tile.z; done += GROUP) {
        const uint later = done + THREAD + 2 * GROUP < tile.z ? ONCE(jobs + done + 2 * GROUP) : 0;
        do_job(job, done + THREAD < tile.z, alpha, beta, y + tile.x, products, scratch);
        job = next;
        next = later;
    }
}

#define DEFINE_ROW_BLOCKS(name, depth, wide)                                                       \
    KERNEL(name, PIECE_PARAMETERS, TILE_PARAMETERS)                                                \
    {                                                                                              \
        KM_LET_NEXT_START();                                                                       \
        if (GROUP_ID < piece_count)                                                                \
            multiply_piece(PIECE_ARGUMENTS, x, OUTPUT_ARGUMENTS, SCRATCH);                         \
        else                                                                                       \
            multiply_tile(depth, wide, GROUP_ID - piece_count, tiles, jobs, indices, high, values, \
                          x, OUTPUT_ARGUMENTS, SCRATCH);                                           \
    }

DEFINE_ROW_BLOCKS(row_blocks_4, 4, false)
DEFINE_ROW_BLOCKS(row_blocks_8, 8, false)
DEFINE_ROW_BLOCKS(wide_row_blocks_4, 4, true)
DEFINE_ROW_BLOCKS(wide_row_blocks_8, 8, true)
