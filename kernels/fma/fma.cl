/* fma: a thread keeps a few chains in flight, and a long unrolling hides the loop. */

#define CHAINS 4
#define STRIDE 128

KERNEL(fma_chains, int count, int steps, IN(real) input, OUT(real) output)
{
    const int first = GROUP_ID * GROUP * CHAINS + THREAD;
    const real a = input[count], b = input[count + 1];
    real x[CHAINS];
    UNROLL
    for (int k = 0; k < CHAINS; k++)
        x[k] = input[min(first + k * GROUP, count)];
    for (; steps >= STRIDE; steps -= STRIDE) {
        UNROLL
        for (int i = 0; i < STRIDE * CHAINS; i++)
            x[i % CHAINS] = x[i % CHAINS] * a + b;
    }
    for (; steps > 0; steps--) {
        UNROLL
        for (int k = 0; k < CHAINS; k++)
            x[k] = x[k] * a + b;
    }
    UNROLL
    for (int k = 0; k < CHAINS; k++)
        if (first + k * GROUP < count)
            output[first + k * GROUP] = x[k];
}
