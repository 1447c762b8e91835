/* CSR with a thread a row, and with a team of threads a row. */

KERNEL(csr_scalar, int rows, IN(int) offsets, IN(int) columns, IN(real) values, IN(real) x,
       OUT(real) y)
{
    const int row = GLOBAL_THREAD;
    if (row >= rows)
        return;
    real sum = 0;
    for (int k = offsets[row], end = offsets[row + 1]; k < end; k++)
        sum += values[k] * x[columns[k]];
    y[row] = sum;
}

KERNEL(csr_vector, int rows, int lane_bits, IN(int) offsets, IN(int) columns, IN(real) values,
       IN(real) x, OUT(real) y)
{
    const int lanes = 1 << lane_bits, lane = THREAD & (lanes - 1);
    const int row = GROUP_ID * (GROUP >> lane_bits) + (THREAD >> lane_bits);
    real sum = 0;
    if (row < rows)
        for (int k = offsets[row] + lane, end = offsets[row + 1]; k < end; k += lanes)
            sum += values[k] * x[columns[k]];
    sum = team_sum(sum, lanes, SCRATCH);
    if (row < rows && lane == 0)
        y[row] = sum;
}
