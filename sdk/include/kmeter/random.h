/* Seeded random numbers (SplitMix64). Generated inputs depend on them, so they never change. */
#ifndef KMETER_RANDOM_H
#define KMETER_RANDOM_H

#include <stddef.h>
#include <stdint.h>

typedef struct km_random {
    uint64_t state;
} km_random;

static inline uint64_t km_random_next(km_random *random)
{
    uint64_t z = random->state += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

/* One of a seed's many independent sequences. */
static inline km_random km_random_at(uint64_t seed, uint64_t index)
{
    km_random random = {seed};
    random.state = km_random_next(&random) ^ index;
    random.state = km_random_next(&random);
    return random;
}

/* In [0, limit), for a `limit` of at most 2^32. */
static inline uint32_t km_random_below(km_random *random, uint64_t limit)
{
    /* bits * limit / 2^64, in halves so that no product passes 64 bits. */
    const uint64_t bits = km_random_next(random);
    const uint64_t high = (bits >> 32) * limit, low = (bits & UINT32_MAX) * limit;
    return (uint32_t)((high + (low >> 32)) >> 32);
}

/* In [0, 1). */
static inline double km_random_unit(km_random *random)
{
    return (double)(km_random_next(random) >> 11) * 0x1p-53;
}

/* Of either sign, with a magnitude in [1, 2). */
static inline double km_random_signed(km_random *random)
{
    const uint64_t bits = km_random_next(random);
    return (1 + (double)(bits >> 12) * 0x1p-52) * (1 - 2 * (double)(bits & 1));
}

static inline void km_shuffle(km_random *random, void *items, size_t count, size_t size)
{
    for (char *bytes = (char *)items; count > 1; count--) {
        char *a = bytes + (count - 1) * size, *b = bytes + km_random_below(random, count) * size;
        for (size_t i = 0; i < size; i++) {
            const char kept = a[i];
            a[i] = b[i];
            b[i] = kept;
        }
    }
}

#endif
