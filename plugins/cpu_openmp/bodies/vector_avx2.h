/* vector.h for AVX2, in two halves. */
#pragma once

#include <immintrin.h>

enum { HALF = LANES / 2 };

#if KM_VALUE_BYTES == 4
typedef __m256 half;
typedef __m256i indices;
#define OF_REALS(name) _mm256_##name##_ps
#define OF_INDICES(name) _mm256_##name
#define LOAD_WIDE(p) _mm256_loadu_si256((const __m256i *)(p))
#define LOAD_NARROW(p) _mm_loadu_si128((const __m128i *)(p))
#define WIDEN_MASK(mask) (mask)
#define LANE_BITS _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128)
#else
typedef __m256d half;
typedef __m128i indices;
#define OF_REALS(name) _mm256_##name##_pd
#define OF_INDICES(name) _mm_##name
#define LOAD_WIDE(p) _mm_loadu_si128((const __m128i *)(p))
#define LOAD_NARROW(p) _mm_loadl_epi64((const __m128i *)(p))
#define WIDEN_MASK(mask) _mm256_cvtepi32_epi64(mask)
#define LANE_BITS _mm256_setr_epi32(1, 1, 2, 2, 4, 4, 8, 8)
#endif

typedef struct {
    half low, high;
} vector;

INLINE vector zero(void)
{
    return (vector){OF_REALS(setzero)(), OF_REALS(setzero)()};
}

INLINE vector load(const real *numbers)
{
    return (vector){OF_REALS(loadu)(numbers), OF_REALS(loadu)(numbers + HALF)};
}

INLINE void store(real *numbers, vector a)
{
    OF_REALS(storeu)(numbers, a.low);
    OF_REALS(storeu)(numbers + HALF, a.high);
}


INLINE vector multiply_add(vector a, vector b, vector c)
{
    return (vector){OF_REALS(fmadd)(a.low, b.low, c.low), OF_REALS(fmadd)(a.high, b.high, c.high)};
}

INLINE real total(vector a)
{
    half sum = a.low + a.high;
    sum += OF_REALS(permute2f128)(sum, sum, 1);
    for (int width = HALF / 2; width > 1; width /= 2)
        sum = OF_REALS(hadd)(sum, sum);
    return sum[0];
}

INLINE half load_half(const real *numbers, uint32_t mask)
{
    return OF_REALS(maskload)(numbers, _mm256_cmpeq_epi32(_mm256_set1_epi32((int)mask) & LANE_BITS, LANE_BITS));
}

INLINE vector load_masked(const real *numbers, uint32_t mask)
{
    return (vector){load_half(numbers, mask), load_half(numbers + HALF, mask >> HALF)};
}

INLINE half gather(const real *x, indices at, int32_t padding)
{
    return OF_REALS(mask_i32gather)(OF_REALS(setzero)(), x, at, (half)~WIDEN_MASK(OF_INDICES(cmpeq_epi32)(at, OF_INDICES(set1_epi32)(padding))), sizeof(real));
}

INLINE vector gather_wide(const real *x, const int32_t *at)
{
    return (vector){gather(x, LOAD_WIDE(at), -1), gather(x, LOAD_WIDE(at + HALF), -1)};
}

INLINE vector gather_narrow(const real *x, const uint16_t *at)
{
    return (vector){gather(x, OF_INDICES(cvtepu16_epi32)(LOAD_NARROW(at)), UINT16_MAX), gather(x, OF_INDICES(cvtepu16_epi32)(LOAD_NARROW(at + HALF)), UINT16_MAX)};
}
