/* Digests the output of every function of kmeter/random.h. This is compiled against today's headers
 * and against 1.1/. */
#include <kmeter/random.h>
#include <string.h>

uint64_t RANDOM_DIGEST(uint64_t seed);

static uint64_t bits_of(double number)
{
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

uint64_t RANDOM_DIGEST(uint64_t seed)
{
    static const uint64_t limits[] = {0, 1, 3, 1000003, INT32_MAX, UINT32_MAX, 1ULL << 32};
    km_random random = km_random_at(seed, seed / 3);
    uint16_t items[] = {1, 2, 3, 4, 5, 6, 7};
    uint64_t digest = km_random_next(&random);
    digest = 31 * digest + bits_of(km_random_unit(&random));
    digest = 31 * digest + bits_of(km_random_signed(&random));
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        digest = 31 * digest + km_random_below(&random, limits[i]);
    km_shuffle(&random, items, sizeof items / sizeof *items, sizeof *items);
    for (size_t i = 0; i < sizeof items / sizeof *items; i++)
        digest = 31 * digest + items[i];
    return digest;
}
