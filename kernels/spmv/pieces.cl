/* Adds the pieces of long rows, where that needs a launch of its own. One group for each slot. */

KERNEL(sum_pieces, IN(int4) splits, IN(real) sums, OUT(real) y)
{
    const int4 split = splits[GROUP_ID];
    const bool first = split.y == GROUP_ID;
    const real sum = array_sum(sums + split.y, first ? split.z : 0, SCRATCH);
    if (first && THREAD == 0)
        y[split.x] = sum;
}
