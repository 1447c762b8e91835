/* vector.h for AVX2. */
#pragma once

#include <immintrin.h>

#ifdef KM_PRECISION_f32
#define OF_REALS(name) _mm256_##name##_ps
#define LOAD_WIDE(at) _mm256_loadu_si256((const __m256i *)(at))
#define LOAD_NARROW(at) _mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)(at)))
#define LANE_BITS _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128)
#else
#define OF_REALS(name) _mm256_##name##_pd
#define LOAD_WIDE(at) _mm_loadu_si128((const __m128i *)(at))
#define LOAD_NARROW(at) _mm_cvtepu16_epi32(_mm_loadl_epi64((const __m128i *)(at)))
#define LANE_BITS _mm256_setr_epi32(1, 1, 2, 2, 4, 4, 8, 8)
#endif

INLINE real total_of_part(part a)
{
    a += (part)OF_REALS(permute2f128)(a, a, 1);
    for (int width = PART_LANES / 2; width > 1; width /= 2)
        a = OF_REALS(hadd)(a, a);
    return a[0];
}

INLINE part load_part_masked(const real *numbers, uint32_t mask)
{
    return OF_REALS(maskload)(
        numbers, _mm256_cmpeq_epi32(_mm256_set1_epi32((int)mask) & LANE_BITS, LANE_BITS));
}

#define gather_wide_part(x, at) ((part)OF_REALS(i32gather)(x, LOAD_WIDE(at), sizeof(real)))
#define gather_narrow_part(x, at) ((part)OF_REALS(i32gather)(x, LOAD_NARROW(at), sizeof(real)))

INLINE part gather_pairs_part(const real *x, const uint16_t *at)
{
    return (part)_mm256_set_m128((__m128)pairs_at(x, at + QUARTER_PAIRS), (__m128)pairs_at(x, at));
}

#ifdef KM_PRECISION_f32
#define estimate_inverse_root(a) ((part)_mm256_rsqrt_ps(a))
#else
#define estimate_inverse_root(a) ((part)_mm256_cvtps_pd(_mm_rsqrt_ps(_mm256_cvtpd_ps(a))))
#endif
enum { ROOT_TERMS = IS_F32 ? 1 : 4 };
