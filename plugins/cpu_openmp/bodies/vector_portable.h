/* vector.h in plain C. */
#pragma once

typedef struct {
    real at[LANES];
} vector;

#define EACH_LANE(expression) \
    vector result; \
    _Pragma("GCC unroll 16") for (int lane = 0; lane < LANES; lane++) result.at[lane] = (expression); \
    return result

/* Choosing between two addresses needs no branch. */
static const real nothing;

INLINE vector zero(void)
{
    return (vector){{0}};
}

INLINE vector load(const real *numbers)
{
    EACH_LANE(numbers[lane]);
}

INLINE void store(real *numbers, vector a)
{
    memcpy(numbers, a.at, sizeof a.at);
}


INLINE vector multiply_add(vector a, vector b, vector c)
{
    EACH_LANE(a.at[lane] * b.at[lane] + c.at[lane]);
}

INLINE real total(vector a)
{
    for (int width = LANES / 2; width > 0; width /= 2)
        for (int lane = 0; lane < width; lane++)
            a.at[lane] += a.at[lane + width];
    return a.at[0];
}

INLINE vector load_masked(const real *numbers, uint32_t mask)
{
    if (mask == (1U << LANES) - 1)
        return load(numbers);
    EACH_LANE(*(mask >> lane & 1 ? numbers + lane : &nothing));
}

INLINE vector gather_wide(const real *x, const int32_t *at)
{
    EACH_LANE(*(at[lane] != -1 ? x + at[lane] : &nothing));
}

INLINE vector gather_narrow(const real *x, const uint16_t *at)
{
    EACH_LANE(*(at[lane] != UINT16_MAX ? x + at[lane] : &nothing));
}
