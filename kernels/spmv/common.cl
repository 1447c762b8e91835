/* What several SpMV kernels share: writing y, and the product of a long row. */

#define VECTOR_VALUES (16 / (int)sizeof(km_stored)) /* in the widest load */

#define OUTPUT_PARAMETERS real alpha, real beta, GLOBAL km_sum *y
#define OUTPUT_ARGUMENTS alpha, beta, y

/* Finishes a row. In a kernel that starts early, y must have passed through WHEN_READY. */
DEVICE void put_row(OUTPUT_PARAMETERS, int row, km_sum sum)
{
    sum = alpha * sum;
    if (beta != 0)
        sum += beta * y[row];
    y[row] = sum;
}

/* A row that is too long for its format is cut into pieces by pieces.c. The launch's first groups
 * take one piece each. A piece is (row, first entry, entries, slot). If it is a whole row, its slot
 * is -1. Otherwise the slot holds its partial sum, and splits[slot] is (row, first slot, slots). */
#define PIECE_PARAMETERS                                                                           \
    int piece_count, IN(int4) pieces, IN(int4) splits, IN(int) long_columns,                       \
        IN(km_stored) long_values, GLOBAL km_sum *sums, GLOBAL uint *arrivals
#define PIECE_ARGUMENTS piece_count, pieces, splits, long_columns, long_values, sums, arrivals
#define PIECE_DEPTH 8

DEVICE void multiply_piece(PIECE_PARAMETERS, IN(km_stored) x, OUTPUT_PARAMETERS,
                           LOCAL real *scratch)
{
    const int4 piece = pieces[GROUP_ID];
    const km_stored zero = 0;
    int columns[PIECE_DEPTH];
    km_stored values[PIECE_DEPTH];
    km_sum sum = 0;
    UNROLL
    for (int j = 0; j < PIECE_DEPTH; j++) {
        const int k = THREAD + j * GROUP;
        columns[j] = k < piece.z ? ONCE(long_columns + piece.y + k) : -1;
        values[j] = k < piece.z ? KM_STORED_ONCE(long_values + piece.y + k) : zero;
    }
    x = WHEN_READY(x);
    UNROLL
    for (int j = 0; j < PIECE_DEPTH; j++)
        sum += km_times(values[j], columns[j] >= 0 ? x[columns[j]] : zero);
    sum = km_group_total(sum, scratch);
    y = WHEN_READY(y);
    if (THREAD == 0 && piece.w < 0)
        put_row(OUTPUT_ARGUMENTS, piece.x, sum);
    else if (THREAD == 0)
        sums[piece.w] = sum;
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
    sum = km_array_total(sums + split.y, split.z, scratch);
    if (THREAD == 0)
        put_row(OUTPUT_ARGUMENTS, split.x, sum);
#elif !defined(KM_PTX)
    /* Without this, PoCL miscompiles the branch above, which ends its part of a kernel. */
    BARRIER();
#endif
}
