/* vector.h for AVX2. */
#pragma once

#include <immintrin.h>

#ifdef KM_PRECISION_f32
#define OF_REALS(name) _mm256_##name##_ps
#define LOAD_WIDE(at) _mm256_loadu_si256((const __m256i *)(at))
#define LOAD_NARROW(at) _mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)(at)))
#define ODD_LANES 0xdd
#define EVEN_LANES 0x88
#else
#define OF_REALS(name) _mm256_##name##_pd
#define LOAD_WIDE(at) _mm_loadu_si128((const __m128i *)(at))
#define LOAD_NARROW(at) _mm_cvtepu16_epi32(_mm_loadl_epi64((const __m128i *)(at)))
#define ODD_LANES 0xf
#define EVEN_LANES 0
#endif

INLINE real total_of_part(part a)
{
    a += (part)OF_REALS(permute2f128)(a, a, 1);
    for (int width = PART_LANES / 2; width > 1; width /= 2)
        a = OF_REALS(hadd)(a, a);
    return a[0];
}

#define even_lanes(a, b) OF_REALS(shuffle)(a, b, EVEN_LANES)
#define odd_lanes(a, b) OF_REALS(shuffle)(a, b, ODD_LANES)
#define load_quarters(at) _mm256_set_m128d(_mm_loadu_pd((at)[1]), _mm_loadu_pd((at)[0]))
#define stream_part(at, a) OF_REALS(stream)(at, a)
#define end_streaming() _mm_sfence()
#define gather_wide(x, at) ((part)OF_REALS(i32gather)(x, LOAD_WIDE(at), sizeof(real)))
#define gather_narrow(x, at) ((part)OF_REALS(i32gather)(x, LOAD_NARROW(at), sizeof(real)))

#ifdef KM_PRECISION_f32
#define estimate_inverse_root(a) ((part)_mm256_rsqrt_ps(a))
#else
#define estimate_inverse_root(a) ((part)_mm256_cvtps_pd(_mm_rsqrt_ps(_mm256_cvtpd_ps(a))))
#endif
enum { ROOT_TERMS = IS_F32 ? 1 : 4 };
