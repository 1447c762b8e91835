/* vector.h for any processor. */
#pragma once

INLINE real total_of_part(part a)
{
    real sum = a[0];
    for (int lane = 1; lane < PART_LANES; lane++)
        sum += a[lane];
    return sum;
}

INLINE part load_part_masked(const real *numbers, uint32_t mask)
{
    part loaded = {0};
    if ((~mask & ((1U << PART_LANES) - 1)) == 0)
        return load_part(numbers);
    for (int lane = 0; lane < PART_LANES; lane++)
        if (mask >> lane & 1)
            loaded[lane] = numbers[lane];
    return loaded;
}

#define gather_wide_part(x, at) (PICK(x, at))
#define gather_narrow_part(x, at) (PICK(x, at))
#define gather_pairs_part pairs_at

INLINE part estimate_inverse_root(part a)
{
    for (int lane = 0; lane < PART_LANES; lane++)
        a[lane] = IS_F32 ? __builtin_sqrtf((float)a[lane]) : (real)__builtin_sqrt(a[lane]);
    return 1 / a;
}
enum { ROOT_TERMS = 0 };
