/* stream: a thread moves 16 bytes of each array. */

#define WIDTH (16 / KM_VALUE_BYTES)

typedef struct __attribute__((aligned(16))) {
    real at[WIDTH];
} bundle;

#define ELEMENTWISE(name, expression)                                                              \
    KERNEL(name, int count, int c_offset, real scalar, IN(real) input, OUT(real) output)           \
    {                                                                                              \
        const int first = GLOBAL_THREAD * WIDTH;                                                   \
        if (first + WIDTH <= count) {                                                              \
            const bundle b = *(GLOBAL const bundle *)(input + first),                              \
                         c = *(GLOBAL const bundle *)(input + c_offset + first);                   \
            bundle a;                                                                              \
            UNROLL                                                                                 \
            for (int i = 0; i < WIDTH; i++)                                                        \
                a.at[i] = expression(b.at[i], c.at[i]);                                            \
            *(GLOBAL bundle *)(output + first) = a;                                                \
        } else {                                                                                   \
            for (int i = first; i < count; i++)                                                    \
                output[i] = expression(input[i], input[c_offset + i]);                             \
        }                                                                                          \
    }

#define COPY(b, c) ((void)(c), (b))
#define SCALE(b, c) ((void)(c), scalar * (b))
#define ADD(b, c) ((b) + (c))
#define TRIAD(b, c) ((b) + scalar * (c))

ELEMENTWISE(stream_copy, COPY)
ELEMENTWISE(stream_scale, SCALE)
ELEMENTWISE(stream_add, ADD)
ELEMENTWISE(stream_triad, TRIAD)

KERNEL(stream_dot, int count, int c_offset, IN(real) input, OUT(real) sums)
{
    real sum = 0;
    int first = GLOBAL_THREAD * WIDTH;
    for (; first + WIDTH <= count; first += GROUPS * GROUP * WIDTH) {
        const bundle b = *(GLOBAL const bundle *)(input + first),
                     c = *(GLOBAL const bundle *)(input + c_offset + first);
        UNROLL
        for (int i = 0; i < WIDTH; i++)
            sum += b.at[i] * c.at[i];
    }
    for (; first < count; first++)
        sum += input[first] * input[c_offset + first];
    sum = group_sum(sum, SCRATCH);
    if (THREAD == 0)
        sums[GROUP_ID] = sum;
}

KERNEL(stream_total, int count, IN(real) sums, OUT(real) output)
{
    const real sum = array_sum(sums, count, SCRATCH);
    if (THREAD == 0)
        *output = sum;
}
