/* What the kernels share. Each file here compiles as CUDA and as OpenCL; see opencl/dialect.cl. */

#define IN(type) GLOBAL const type *RESTRICT
#define OUT(type) GLOBAL type *RESTRICT
#define GLOBAL_THREAD (GROUP_ID * GROUP + THREAD)

/* ONCE loads what no other thread will, and so leaves the first cache to x. */
#ifdef KM_PTX
#define DEFINE_ONCE(type, suffix, constraint)                                                      \
    DEVICE OVERLOADED type once(GLOBAL const type *address)                                        \
    {                                                                                              \
        type value;                                                                                \
        asm("ld.global.nc.L1::no_allocate." suffix " %0, [%1];"                                    \
            : "=" constraint(value)                                                                \
            : "l"(address));                                                                       \
        return value;                                                                              \
    }
#if KM_VALUE_BYTES == 4
DEFINE_ONCE(float, "f32", "f")
#else
DEFINE_ONCE(double, "f64", "d")
#endif
DEFINE_ONCE(int, "s32", "r")
DEFINE_ONCE(uint, "u32", "r")
#define ONCE(address) once(address)
#else
#define ONCE(address) (*(address))
#endif

/* Gives thread 0 the sum over the group. Needs a number of scratch a thread. */
DEVICE real group_sum(real value, LOCAL real *scratch)
{
    value = team_sum(value, 32, scratch);
    if (THREAD % 32 == 0)
        scratch[THREAD] = value;
    BARRIER();
    if (THREAD == 0)
        for (int team = 32; team < GROUP; team += 32)
            value += scratch[team];
    return value;
}

/* Gives thread 0 the sum of `count` numbers, which other groups may just have written. */
DEVICE real array_sum(GLOBAL const volatile real *numbers, int count, LOCAL real *scratch)
{
    real sum = 0;
    for (int i = THREAD; i < count; i += GROUP)
        sum += numbers[i];
    return group_sum(sum, scratch);
}

/* Rows too long for their format are cut into pieces, one a group: the launch's first groups.
 * A piece is (row, first entry, entries, slot), where a whole row has no slot. A slot holds the
 * piece's sum, and belongs to a split: (row, first slot, slots). */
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
