/* vector.h for any processor. */
#pragma once

INLINE real total_of_part(part a)
{
    real sum = a[0];
    for (int lane = 1; lane < PART_LANES; lane++)
        sum += a[lane];
    return sum;
}

#ifdef KM_PRECISION_f32
#define even_lanes(a, b) ((part){(a)[0], (a)[2], (b)[0], (b)[2]})
#define odd_lanes(a, b) ((part){(a)[1], (a)[3], (b)[1], (b)[3]})
#else
#define even_lanes(a, b) ((part){(a)[0], (b)[0]})
#define odd_lanes(a, b) ((part){(a)[1], (b)[1]})
#endif
#define load_quarters(at) load_part(*(at))
#define stream_part(at, a) memcpy(at, &(a), sizeof(part))
#define end_streaming()
#define gather_wide(x, at) pick(true, x, at)
#define gather_narrow(x, at) pick(false, x, at)

INLINE part estimate_inverse_root(part a)
{
    for (int lane = 0; lane < PART_LANES; lane++)
        a[lane] = IS_F32 ? __builtin_sqrtf((float)a[lane]) : (real)__builtin_sqrt(a[lane]);
    return 1 / a;
}
enum { ROOT_TERMS = 0 };
