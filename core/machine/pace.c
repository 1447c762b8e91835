/* The fixed loop that workers time between a kernel's samples. Stored results are compared by it,
 * so a change to it needs a new column. */
#include "machine/pace.h"

#include "os/clock.h"

enum { WORDS = 512, PASSES = 96 };

/* Independent indexed loads and sums, as in a sparse product. */
__attribute__((noinline, aligned(64))) static uint32_t gather(const volatile uint32_t *words)
{
    uint32_t a = 0, b = 0, c = 0, d = 0;
    for (const volatile uint32_t *at = words; at < words + WORDS; at += 4) {
        a += words[at[0]];
        b += words[at[1]];
        c += words[at[2]];
        d += words[at[3]];
    }
    return a ^ b ^ c ^ d;
}

double km_time_pace_loop_us(void)
{
    static volatile uint32_t words[WORDS];
    for (uint32_t i = 0; i < WORDS; i++)
        words[i] = i * 37 % WORDS;
    const uint64_t start_ns = km_now_ns();
    for (int pass = 0; pass < PASSES; pass++)
        (void)gather(words);
    return 1e-3 * (double)(km_now_ns() - start_ns);
}
