/* fma, with enough vectors in flight to fill two pipes of latency five. */
#include "vector.h"

#include <kmeter/fma.h>

enum { IN_FLIGHT = 12, BLOCK = IN_FLIGHT * PART_LANES };

static void run_block(const real *first, real *last, real a, real b, int64_t steps)
{
    part x[IN_FLIGHT];
#pragma GCC unroll 12
    for (ptrdiff_t k = 0; k < IN_FLIGHT; k++)
        x[k] = load_part(first + k * PART_LANES);
    for (int64_t step = 0; step < steps; step++)
#pragma GCC unroll 12
        for (int k = 0; k < IN_FLIGHT; k++)
            x[k] = x[k] * a + b;
    memcpy(last, x, sizeof x);
}

BODY(fma)
{
    const km_fma *chains = task->request->problem->data;
    const real *input = task->input, a = input[chains->chains], b = input[chains->chains + 1];
    const int64_t end = km_share(task, thread + 1, chains->chains, BLOCK);
    for (int64_t i = km_share(task, thread, chains->chains, BLOCK); i < end; i += BLOCK) {
        const size_t bytes = (size_t)KM_LESSER(end - i, BLOCK) * sizeof(real);
        real block[BLOCK] = {0};
        if (bytes == sizeof block) {
            run_block(input + i, (real *)task->output + i, a, b, chains->steps);
            continue;
        }
        run_block(memcpy(block, input + i, bytes), block, a, b, chains->steps);
        memcpy((real *)task->output + i, block, bytes);
    }
}
