/* vector.h for AVX-512. */
#pragma once

#include <immintrin.h>

#if KM_VALUE_BYTES == 4
typedef __m512 vector;
typedef __m512i indices;
#define OF_REALS(name) _mm512_##name##_ps
#define OF_INDICES(name) _mm512_##name
#define LOAD_WIDE(p) _mm512_loadu_si512(p)
#define LOAD_NARROW(p) _mm256_loadu_si256((const __m256i *)(p))
#else
typedef __m512d vector;
typedef __m256i indices;
#define OF_REALS(name) _mm512_##name##_pd
#define OF_INDICES(name) _mm256_##name
#define LOAD_WIDE(p) _mm256_loadu_si256((const __m256i *)(p))
#define LOAD_NARROW(p) _mm_loadu_si128((const __m128i *)(p))
#endif

#define zero OF_REALS(setzero)
#define load OF_REALS(loadu)
#define store OF_REALS(storeu)
#define multiply_add OF_REALS(fmadd)
#define total OF_REALS(reduce_add)

INLINE vector load_masked(const real *numbers, uint32_t mask)
{
    return OF_REALS(maskz_loadu)(mask, numbers);
}

INLINE vector gather(const real *x, indices at, int32_t padding)
{
    return OF_REALS(mask_i32gather)(zero(), OF_INDICES(cmpneq_epi32_mask)(at, OF_INDICES(set1_epi32)(padding)), at, x, sizeof(real));
}

INLINE vector gather_wide(const real *x, const int32_t *at)
{
    return gather(x, LOAD_WIDE(at), -1);
}

INLINE vector gather_narrow(const real *x, const uint16_t *at)
{
    return gather(x, OF_INDICES(cvtepu16_epi32)(LOAD_NARROW(at)), UINT16_MAX);
}
