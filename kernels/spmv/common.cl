/* What several SpMV kernels share: the product of a long row. pieces.c builds its format. */

/* A row that is too long for its format is cut into pieces. The launch's first groups take one
 * piece each. A piece is (row, first entry, entries, slot). If it is a whole row, its slot is -1.
 * Otherwise the slot holds its partial sum, and splits[slot] is (row, first slot, slots). */
#define PIECE_PARAMETERS                                                                           \
    int piece_count, IN(int4) pieces, IN(int4) splits, IN(int) long_columns, IN(real) long_values, \
        GLOBAL real *sums, GLOBAL uint *arrivals
#define PIECE_ARGUMENTS piece_count, pieces, splits, long_columns, long_values, sums, arrivals
#define PIECE_DEPTH 8

DEVICE void multiply_piece(PIECE_PARAMETERS, IN(real) x, OUT(real) y, LOCAL real *scratch)
{
    const int4 piece = pieces[GROUP_ID];
    int columns[PIECE_DEPTH];
    real values[PIECE_DEPTH], sum = 0;
    UNROLL
    for (int j = 0; j < PIECE_DEPTH; j++) {
        const int k = THREAD + j * GROUP;
        columns[j] = k < piece.z ? ONCE(long_columns + piece.y + k) : -1;
        values[j] = k < piece.z ? ONCE(long_values + piece.y + k) : 0;
    }
    x = WHEN_READY(x);
    UNROLL
    for (int j = 0; j < PIECE_DEPTH; j++)
        sum += values[j] * (columns[j] >= 0 ? x[columns[j]] : 0);
    sum = group_sum(sum, scratch);
    if (THREAD == 0)
        *(piece.w < 0 ? y + piece.x : sums + piece.w) = sum;
#if GROUPS_CAN_MEET
    /* The last piece to arrive adds them all, in a fixed order, and leaves the count at 0. */
    if (piece.w < 0)
        return;
    const int4 split = splits[piece.w];
    bool last = false;
    if (THREAD == 0) {
        __threadfence();
        last = atomicInc(arrivals + split.y, split.z - 1) == split.z - 1;
        __threadfence();
    }
    if (!__syncthreads_or(last))
        return;
    sum = array_sum(sums + split.y, split.z, scratch);
    if (THREAD == 0)
        y[split.x] = sum;
#endif
}
