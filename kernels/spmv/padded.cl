/* The padded formats, with a thread a row: SELL, of which ELL is the case of one slice, and DIA. */

DEVICE real strided_sum(int first, int end, int stride, IN(int) columns, IN(real) values,
                        IN(real) x)
{
    real sum = 0;
#pragma unroll 4
    for (uint k = first; k < (uint)end; k += stride) {
        const int column = ONCE(columns + k);
        sum += ONCE(values + k) * (column >= 0 ? x[column] : 0);
    }
    return sum;
}

KERNEL(ell, int rows, int stride, int slots, IN(int) columns, IN(real) values, IN(real) x,
       OUTPUT_PARAMETERS)
{
    const int row = GLOBAL_THREAD;
    if (row < rows)
        put_row(OUTPUT_ARGUMENTS, row, strided_sum(row, slots, stride, columns, values, x));
}

KERNEL(sell, int rows, int sorted, IN(int) order, IN(int) offsets, IN(int) columns, IN(real) values,
       IN(real) x, OUTPUT_PARAMETERS)
{
    const int position = GLOBAL_THREAD, slice = position / 32;
    if (position < rows)
        put_row(OUTPUT_ARGUMENTS, sorted ? order[position] : position,
                strided_sum(offsets[slice] + position % 32, offsets[slice + 1], 32, columns, values,
                            x));
}

KERNEL(dia, int rows, int cols, int stride, int count, IN(int) offsets, IN(real) values, IN(real) x,
       OUTPUT_PARAMETERS)
{
    const int row = GLOBAL_THREAD;
    if (row >= rows)
        return;
    real sum = 0;
#pragma unroll 4
    for (int d = 0; d < count; d++) {
        const int column = row + offsets[d];
        sum += ONCE(values + (size_t)d * stride + row) *
               (column >= 0 && column < cols ? x[column] : 0);
    }
    put_row(OUTPUT_ARGUMENTS, row, sum);
}
