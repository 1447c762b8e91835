/* Launches that finish long rows. */

/* Adds the pieces of long rows, where that needs a launch of its own. One group for each slot. */
KERNEL(sum_pieces, IN(int4) splits, IN(km_sum) sums, OUTPUT_PARAMETERS)
{
    const int4 split = splits[GROUP_ID];
    const bool first = split.y == GROUP_ID;
    const km_sum sum = km_array_total(sums + split.y, first ? split.z : 0, SCRATCH);
    if (first && THREAD == 0)
        put_row(OUTPUT_ARGUMENTS, split.x, sum);
}

/* Adds their carries to the rows that packed CSR has cut. A split is (row, first carry, carries).
 * The first `long_count` take a group each, and the others a thread. */
KERNEL(add_cut_rows, int count, int long_count, IN(int4) splits, GLOBAL const km_sum *carries,
       OUTPUT_PARAMETERS)
{
    const bool is_long = GROUP_ID < long_count;
    const int number = is_long ? GROUP_ID : (GROUP_ID - long_count) * GROUP + long_count + THREAD;
    const int4 split = splits[min(number, count - 1)];
    km_sum sum = 0;
    KM_LET_NEXT_START();
    carries = WHEN_READY(carries) + split.y;
    for (int i = is_long ? THREAD : 0; i < split.z; i += is_long ? GROUP : 1)
        sum += carries[i];
    const km_sum total = km_group_total(sum, SCRATCH);
    if (is_long ? THREAD == 0 : number < count)
        y[split.x] += alpha * (is_long ? total : sum);
}
