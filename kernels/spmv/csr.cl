/* CSR with a thread a row, and with a team of threads a row. */

KERNEL(csr_scalar, int rows, IN(int) offsets, IN(int) columns, IN(km_stored) values,
       IN(km_stored) x, OUTPUT_PARAMETERS)
{
    const int row = GLOBAL_THREAD;
    if (row >= rows)
        return;
    km_sum sum = 0;
    for (int k = offsets[row], end = offsets[row + 1]; k < end; k++)
        sum += km_times(values[k], x[columns[k]]);
    put_row(OUTPUT_ARGUMENTS, row, sum);
}

KERNEL(csr_vector, int rows, int lane_bits, IN(int) offsets, IN(int) columns, IN(km_stored) values,
       IN(km_stored) x, OUTPUT_PARAMETERS)
{
    const int lanes = 1 << lane_bits, lane = THREAD & (lanes - 1);
    const int row = GROUP_ID * (GROUP >> lane_bits) + (THREAD >> lane_bits);
    km_sum sum = 0;
    if (row < rows)
        for (int k = offsets[row] + lane, end = offsets[row + 1]; k < end; k += lanes)
            sum += km_times(values[k], x[columns[k]]);
    sum = km_team_total(sum, lanes, SCRATCH);
    if (row < rows && lane == 0)
        put_row(OUTPUT_ARGUMENTS, row, sum);
}
