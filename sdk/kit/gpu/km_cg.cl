/* The vector work of conjugate gradients, in two launches a step.
 *
 * The first takes four dot products, from which the new residual's norm follows before there is
 * one. So the second can update x, r and p together. That norm only sets the new direction, and the
 * next step computes it afresh (predict and recompute: Chen and Carson 2020). */

#define KM_CG_DOTS 4 /* r'r, p'q, r'q and q'q, with q = Ap */
#define KM_CG_DEPTH 4
#define KM_CG_PARAMETERS                                                                           \
    int rows, int residual_offset, real negligible, GLOBAL const real *b, GLOBAL real *x,          \
        GLOBAL real *p, GLOBAL const real *q, GLOBAL real *partials
#define KM_CG_EACH_TILE(first)                                                                     \
    for (int first = GROUP_ID * GROUP * KM_CG_DEPTH + THREAD; first < rows;                        \
         first += GROUPS * GROUP * KM_CG_DEPTH)

/* Gives every thread the group's sums. `scratch` holds two numbers for each thread. */
DEVICE void km_cg_sum(real *sums, LOCAL real *scratch)
{
    LOCAL real *team_sums = scratch + GROUP;
    UNROLL
    for (int dot = 0; dot < KM_CG_DOTS; dot++) {
        const real sum = team_sum(sums[dot], 32, scratch);
        if (THREAD % 32 == 0)
            team_sums[THREAD / 32 * KM_CG_DOTS + dot] = sum;
    }
    BARRIER();
    UNROLL
    for (int dot = 0; dot < KM_CG_DOTS; dot++) {
        sums[dot] = 0;
        for (int team = 0; team < GROUP / 32; team++)
            sums[dot] += team_sums[team * KM_CG_DOTS + dot];
    }
}

DEVICE void km_cg_load(GLOBAL const real *vector, int first, int rows, real *numbers)
{
    UNROLL
    for (int j = 0; j < KM_CG_DEPTH; j++)
        numbers[j] = first + j * GROUP < rows ? vector[first + j * GROUP] : 0;
}

KERNEL(km_cg_start, KM_CG_PARAMETERS)
{
    KM_LET_NEXT_START();
    b = WHEN_READY(b);
    KM_CG_EACH_TILE(first)
    {
        real bs[KM_CG_DEPTH];
        km_cg_load(b, first, rows, bs);
        UNROLL
        for (int j = 0; j < KM_CG_DEPTH; j++) {
            const int row = first + j * GROUP;
            if (row < rows) {
                x[row] = 0;
                x[residual_offset + row] = p[row] = bs[j];
            }
        }
    }
}

KERNEL(km_cg_dots, KM_CG_PARAMETERS)
{
    real sums[KM_CG_DOTS] = {0, 0, 0, 0};
    KM_LET_NEXT_START();
    q = WHEN_READY(q);
    KM_CG_EACH_TILE(first)
    {
        real rs[KM_CG_DEPTH], ps[KM_CG_DEPTH], qs[KM_CG_DEPTH];
        km_cg_load(x + residual_offset, first, rows, rs);
        km_cg_load(p, first, rows, ps);
        km_cg_load(q, first, rows, qs);
        UNROLL
        for (int j = 0; j < KM_CG_DEPTH; j++) {
            sums[0] += rs[j] * rs[j];
            sums[1] += ps[j] * qs[j];
            sums[2] += rs[j] * qs[j];
            sums[3] += qs[j] * qs[j];
        }
    }
    km_cg_sum(sums, SCRATCH);
    UNROLL
    for (int dot = 0; dot < KM_CG_DOTS; dot++)
        if (THREAD == dot)
            partials[dot * GROUPS + GROUP_ID] = sums[dot];
}

DEVICE real km_cg_ratio(real above, real below, real negligible)
{
    return above > negligible && below > negligible ? above / below : 0;
}

/* Every group adds the partial sums in the same order, so all get the same step. */
KERNEL(km_cg_update, KM_CG_PARAMETERS)
{
    real sums[KM_CG_DOTS] = {0, 0, 0, 0};
    KM_LET_NEXT_START();
    partials = WHEN_READY(partials);
    for (int group = THREAD; group < GROUPS; group += GROUP) {
        UNROLL
        for (int dot = 0; dot < KM_CG_DOTS; dot++)
            sums[dot] += partials[dot * GROUPS + group];
    }
    km_cg_sum(sums, SCRATCH);
    const real alpha = km_cg_ratio(sums[0], sums[1], negligible),
               beta = km_cg_ratio(sums[0] + alpha * (alpha * sums[3] - 2 * sums[2]), sums[0],
                                  negligible);
    KM_CG_EACH_TILE(first)
    {
        real xs[KM_CG_DEPTH], rs[KM_CG_DEPTH], ps[KM_CG_DEPTH], qs[KM_CG_DEPTH];
        km_cg_load(x, first, rows, xs);
        km_cg_load(x + residual_offset, first, rows, rs);
        km_cg_load(p, first, rows, ps);
        km_cg_load(q, first, rows, qs);
        UNROLL
        for (int j = 0; j < KM_CG_DEPTH; j++) {
            const int row = first + j * GROUP;
            const real residual = rs[j] - alpha * qs[j];
            if (row < rows) {
                x[row] = xs[j] + alpha * ps[j];
                x[residual_offset + row] = residual;
                p[row] = residual + beta * ps[j];
            }
        }
    }
}
