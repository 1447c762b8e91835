/* Packed slices: 32 threads walk down a slice together. slices.c has the format. */

#define SLICE_PARAMETERS                                                                           \
    IN(int4)                                                                                       \
    slices, IN(ushort) narrow, IN(int) wide, IN(km_stored) values, IN(km_stored) x,                \
        OUTPUT_PARAMETERS

/* All of `depth` loads are under way before the first is used. */
DEVICE km_sum walk(int depth, bool is_narrow, int width, IN(ushort) narrow, IN(int) wide,
                   IN(km_stored) values, IN(km_stored) x)
{
    const int padding = is_narrow ? 0xffff : -1;
    const km_stored zero = 0;
    km_sum sum = 0;
    for (int left = width; left > 0;
         left -= depth, narrow += 32 * depth, wide += 32 * depth, values += 32 * depth) {
        int offsets[8];
        km_stored factors[8];
        UNROLL
        for (int j = 0; j < depth; j++) {
            offsets[j] = j >= left ? padding : is_narrow ? narrow[32 * j] : wide[32 * j];
            factors[j] = j >= left ? zero : KM_STORED_ONCE(values + 32 * j);
        }
        x = WHEN_READY(x);
        UNROLL
        for (int j = 0; j < depth; j++)
            sum += km_times(factors[j], offsets[j] != padding ? x[offsets[j]] : zero);
    }
    return sum;
}

DEVICE km_sum lane_sum(int depth, int4 slice, IN(ushort) narrow, IN(int) wide, IN(km_stored) values,
                       IN(km_stored) x)
{
    const size_t index = (size_t)slice.y * 32 + THREAD % 32;
    values += (size_t)slice.x * 32 + THREAD % 32;
    if (slice.w & 8)
        return walk(depth, true, slice.w >> 4, narrow + index, wide, values, x + slice.z);
    return walk(depth, false, slice.w >> 4, narrow, wide + index, values, x + slice.z);
}

/* The list of slices is padded to whole groups. */
#define DEFINE_SLICES(depth)                                                                       \
    KERNEL(plain_slices_##depth, int rows, SLICE_PARAMETERS)                                       \
    {                                                                                              \
        KM_LET_NEXT_START();                                                                       \
        const int row = GLOBAL_THREAD;                                                             \
        const km_sum sum = lane_sum(depth, slices[row / 32], narrow, wide, values, x);             \
        if (row < rows)                                                                            \
            put_row(alpha, beta, WHEN_READY(y), row, sum);                                         \
    }                                                                                              \
    KERNEL(sorted_slices_##depth, PIECE_PARAMETERS, IN(int) rows, SLICE_PARAMETERS)                \
    {                                                                                              \
        KM_LET_NEXT_START();                                                                       \
        if (GROUP_ID < piece_count) {                                                              \
            multiply_piece(PIECE_ARGUMENTS, x, OUTPUT_ARGUMENTS, SCRATCH);                         \
            return;                                                                                \
        }                                                                                          \
        const int position = (GROUP_ID - piece_count) * GROUP + THREAD,                            \
                  row = ONCE(rows + position);                                                     \
        const int4 slice = slices[position / 32];                                                  \
        const km_sum sum = km_team_total(lane_sum(depth, slice, narrow, wide, values, x),          \
                                         1 << (slice.w & 7), SCRATCH);                             \
        if (row >= 0)                                                                              \
            put_row(alpha, beta, WHEN_READY(y), row, sum);                                         \
    }

DEFINE_SLICES(4)
DEFINE_SLICES(8)
