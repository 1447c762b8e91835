/* SpMM on CSR, with a thread for each number of Y. Neighbouring threads write neighbouring ones. */

KERNEL(spmm_csr, IN(int) offsets, IN(int) columns, IN(km_stored) values, DENSE_PARAMETERS)
{
    const size_t place = (size_t)GROUP_ID * GROUP + THREAD;
    if (place >= (size_t)y_rows * k)
        return;
    const int row = by_rows ? place / k : place % y_rows, j = by_rows ? place % k : place / y_rows;
    km_sum sum = 0;
    for (int entry = offsets[row], end = offsets[row + 1]; entry < end; entry++)
        sum += km_times(values[entry], x[dense_place(k, by_rows, x_rows, columns[entry], j)]);
    y[place] = sum;
}
