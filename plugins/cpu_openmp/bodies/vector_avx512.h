/* vector.h for AVX-512. */
#pragma once

#include <immintrin.h>

#ifdef KM_PRECISION_f32
#define OF_REALS(name) _mm512_##name##_ps
#define LOAD_WIDE(at) _mm512_loadu_si512(at)
#define LOAD_NARROW(at) _mm512_cvtepu16_epi32(_mm256_loadu_si256((const __m256i *)(at)))
#define ODD_LANES 0xdd
#define EVEN_LANES 0x88
#else
#define OF_REALS(name) _mm512_##name##_pd
#define LOAD_WIDE(at) _mm256_loadu_si256((const __m256i *)(at))
#define LOAD_NARROW(at) _mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)(at)))
#define ODD_LANES 0xff
#define EVEN_LANES 0
#endif

#define total_of_part(a) OF_REALS(reduce_add)(a)
#define even_lanes(a, b) OF_REALS(shuffle)(a, b, EVEN_LANES)
#define odd_lanes(a, b) OF_REALS(shuffle)(a, b, ODD_LANES)
#define TWO_QUARTERS(at) _mm256_set_m128d(_mm_loadu_pd((at)[1]), _mm_loadu_pd((at)[0]))
#define load_quarters(at)                                                                          \
    _mm512_insertf64x4(_mm512_castpd256_pd512(TWO_QUARTERS(at)), TWO_QUARTERS((at) + 2), 1)
#define stream_part(at, a) OF_REALS(stream)(at, a)
#define end_streaming() _mm_sfence()
#define gather_wide(x, at) ((part)OF_REALS(i32gather)(LOAD_WIDE(at), x, sizeof(real)))
#define gather_narrow(x, at) ((part)OF_REALS(i32gather)(LOAD_NARROW(at), x, sizeof(real)))
#define estimate_inverse_root(a) ((part)OF_REALS(rsqrt14)(a))
enum { ROOT_TERMS = IS_F32 ? 1 : 3 };
