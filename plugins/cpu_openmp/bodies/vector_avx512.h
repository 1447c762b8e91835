/* vector.h for AVX-512. */
#pragma once

#include <immintrin.h>

#ifdef KM_PRECISION_f32
#define OF_REALS(name) _mm512_##name##_ps
#define LOAD_WIDE(at) _mm512_loadu_si512(at)
#define LOAD_NARROW(at) _mm512_cvtepu16_epi32(_mm256_loadu_si256((const __m256i *)(at)))
#else
#define OF_REALS(name) _mm512_##name##_pd
#define LOAD_WIDE(at) _mm256_loadu_si256((const __m256i *)(at))
#define LOAD_NARROW(at) _mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)(at)))
#endif

#define total_of_part(a) OF_REALS(reduce_add)(a)
#define load_part_masked(numbers, mask) OF_REALS(maskz_loadu)(mask, numbers)
#define gather_wide_part(x, at) ((part)OF_REALS(i32gather)(LOAD_WIDE(at), x, sizeof(real)))
#define gather_narrow_part(x, at) ((part)OF_REALS(i32gather)(LOAD_NARROW(at), x, sizeof(real)))

INLINE part gather_pairs_part(const real *x, const uint16_t *at)
{
    __m512 pairs = _mm512_castps128_ps512((__m128)pairs_at(x, at));
    pairs = _mm512_insertf32x4(pairs, (__m128)pairs_at(x, at + QUARTER_PAIRS), 1);
    pairs = _mm512_insertf32x4(pairs, (__m128)pairs_at(x, at + 2 * QUARTER_PAIRS), 2);
    return (part)_mm512_insertf32x4(pairs, (__m128)pairs_at(x, at + 3 * QUARTER_PAIRS), 3);
}

#define estimate_inverse_root(a) ((part)OF_REALS(rsqrt14)(a))
enum { ROOT_TERMS = IS_F32 ? 1 : 3 };
