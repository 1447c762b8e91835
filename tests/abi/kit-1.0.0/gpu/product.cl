/* Uses every word of the dialect that CUDA and OpenCL share in 1.0.0. */

#if KM_VALUE_BYTES != 4 && KM_VALUE_BYTES != 8 || !defined(GROUPS_CAN_MEET)
#error "a macro is gone"
#endif

DEVICE OVERLOADED real half_of(GLOBAL const real *RESTRICT number)
{
    return *number / 2;
}

/* Not launched. */
LARGE_KERNEL(other_words, IN(uint) counts, IN(ushort) shorts, OUT(real) y)
{
    LOCAL_ARRAY real sum[1];
    LOCAL real *scratch = SCRATCH;
    sum[0] = array_sum(y, ONCE(counts) + *shorts, scratch);
    BARRIER();
    UNROLL
    for (int i = 0; i < 2; i++)
        local_add(sum, team_sum((real)(THREADS + GROUPS), 2, scratch));
    BARRIER();
    y[THREAD] = sum[0];
}

/* A group for each row. */
KERNEL(product, real factor, IN(int) offsets, IN(int) columns, IN(real) values, IN(real) x,
       OUT(real) y)
{
    real sum = 0;
    x = WHEN_READY(x);
    for (int k = offsets[GROUP_ID] + THREAD; k < offsets[GROUP_ID + 1]; k += GROUP)
        sum += ONCE(values + k) * x[ONCE(columns + k)];
    sum = group_sum(sum, SCRATCH);
    if (THREAD == 0)
        y[GROUP_ID] = factor * sum;
}

ROOMY_KERNEL(halve, int rows, IN(real) doubled, OUT(real) y)
{
    if (GLOBAL_THREAD < rows)
        y[GLOBAL_THREAD] = half_of(doubled + GLOBAL_THREAD);
}
