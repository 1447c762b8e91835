/* COO and merge-based CSR. Both give each thread RUN steps, whatever the rows' lengths, and pass
 * the sum of an unfinished row on: to the next thread by a scan, to the next group by `carries`. */

#define RUN 7 /* odd, so that threads read different banks */
#define TILE (GROUP * RUN)

struct tile {
    LOCAL real *products, *sums;
    LOCAL int *rows, *keys;
};

DEVICE struct tile lay_out(LOCAL real *scratch)
{
    LOCAL int *integers = (LOCAL int *)(scratch + TILE + GROUP);
    const struct tile tile = {scratch, scratch + TILE, integers + GROUP, integers};
    return tile;
}

/* Takes each thread's unfinished row and its sum. Returns what earlier threads have for
 * `first_row`. */
DEVICE real pass_on(struct tile tile, int first_row, int row, real sum, OUT(int) carry_rows,
                    OUT(real) carries)
{
    tile.keys[THREAD] = row;
    tile.sums[THREAD] = sum;
    BARRIER();
    for (int distance = 1; distance < GROUP; distance *= 2) {
        if (THREAD >= distance && tile.keys[THREAD - distance] == row)
            sum += tile.sums[THREAD - distance];
        BARRIER();
        tile.sums[THREAD] = sum;
        BARRIER();
    }
    if (THREAD == GROUP - 1) {
        carry_rows[GROUP_ID] = row;
        carries[GROUP_ID] = sum;
    }
    return THREAD > 0 && tile.keys[THREAD - 1] == first_row ? tile.sums[THREAD - 1] : 0;
}

/* The first group to carry a row adds what all of them carry. */
KERNEL(add_carries, int rows, int count, IN(int) carry_rows, IN(real) carries, OUTPUT_PARAMETERS)
{
    int i = GLOBAL_THREAD;
    if (i >= count)
        return;
    const int row = carry_rows[i];
    if (row >= rows || (i > 0 && carry_rows[i - 1] == row))
        return;
    real sum = 0;
    for (; i < count && carry_rows[i] == row; i++)
        sum += carries[i];
    y[row] += alpha * sum;
}

KERNEL(start_rows, int rows, OUTPUT_PARAMETERS)
{
    if (GLOBAL_THREAD < rows)
        put_row(OUTPUT_ARGUMENTS, GLOBAL_THREAD, 0);
}

/* Adds to y. A step is an entry. */
KERNEL(coo, int count, IN(int) rows, IN(int) columns, IN(real) values, IN(real) x,
       OUTPUT_PARAMETERS, OUT(int) carry_rows, OUT(real) carries)
{
    const struct tile tile = lay_out(SCRATCH);
    const int start = GROUP_ID * TILE;
    UNROLL
    for (int j = 0; j < RUN; j++) {
        const int i = THREAD + j * GROUP, k = start + i;
        tile.rows[i] = k < count ? ONCE(rows + k) : INT_MAX;
        tile.products[i] = k < count ? ONCE(values + k) * x[ONCE(columns + k)] : 0;
    }
    if (THREAD == 0)
        tile.rows[TILE] = start + TILE < count ? rows[start + TILE] : INT_MAX;
    BARRIER();
    const int first = THREAD * RUN, first_row = tile.rows[first];
    real sum = 0, first_sum = 0;
    for (int i = first; i < first + RUN; i++) {
        const int row = tile.rows[i];
        sum += tile.products[i];
        if (row == tile.rows[i + 1])
            continue;
        if (row == first_row)
            first_sum = sum;
        else
            y[row] += alpha * sum;
        sum = 0;
    }
    const int last_row = tile.rows[first + RUN];
    first_sum += pass_on(tile, first_row, last_row, sum, carry_rows, carries);
    if (last_row != first_row)
        y[first_row] += alpha * first_sum;
}

/* How many rows have ended after `steps` of the tile. */
DEVICE int rows_after(int steps, LOCAL const int *ends, int rows, int entries)
{
    int low = max(steps - entries, 0), high = min(steps, rows);
    while (low < high) {
        const int middle = (low + high) / 2;
        if (ends[middle] + middle < steps)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A step is an entry or a row's end. `starts` has each tile's first row and entry. */
KERNEL(csr_merge, IN(int2) starts, IN(int) offsets, IN(int) columns, IN(real) values, IN(real) x,
       OUTPUT_PARAMETERS, OUT(int) carry_rows, OUT(real) carries)
{
    const struct tile tile = lay_out(SCRATCH);
    const int2 start = starts[GROUP_ID], end = starts[GROUP_ID + 1];
    const int rows = end.x - start.x, entries = end.y - start.y;
    UNROLL
    for (int j = 0; j < RUN; j++) {
        const int i = THREAD + j * GROUP;
        if (i < entries)
            tile.products[i] = ONCE(values + start.y + i) * x[ONCE(columns + start.y + i)];
        if (i < rows)
            tile.rows[i] = ONCE(offsets + start.x + i + 1) - start.y;
    }
    BARRIER();
    const int first = min(THREAD * RUN, rows + entries), last = min(first + RUN, rows + entries);
    const int first_row = rows_after(first, tile.rows, rows, entries);
    int row = first_row, entry = first - first_row;
    real sum = 0, first_sum = 0;
    while (row + entry < last) {
        if (row == rows || entry < tile.rows[row]) {
            sum += tile.products[entry++];
            continue;
        }
        if (row == first_row)
            first_sum = sum;
        else
            put_row(OUTPUT_ARGUMENTS, start.x + row, sum);
        sum = 0;
        row++;
    }
    first_sum += pass_on(tile, start.x + first_row, start.x + row, sum, carry_rows, carries);
    if (row != first_row)
        put_row(OUTPUT_ARGUMENTS, start.x + first_row, first_sum);
}
