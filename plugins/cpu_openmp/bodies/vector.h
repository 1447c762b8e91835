/* A cache line of numbers, as PARTS of the instruction set's own vectors.
 *
 * Each instruction set's header defines, for one part:
 *   total_of_part(a)
 *   even_lanes(a, b), odd_lanes(a, b)   in each 16 bytes, those of a and then those of b
 *   load_quarters(p)   in f64: 16 bytes from each of the addresses p[0], p[1] and so on
 *   gather_wide(x, i), gather_narrow(x, i)   x[i[lane]], by its gather instruction
 *   stream_part(p, a), end_streaming()   an aligned store past the caches; and the wait for all
 *   estimate_inverse_root(a)   so close that ROOT_TERMS terms of a series make it exact */
#pragma once

#include "typed.h"

#if defined(KM_ISA_avx512)
#define PART_BYTES 64
#elif defined(KM_ISA_avx2)
#define PART_BYTES 32
#else
#define PART_BYTES 16
#endif

enum { LANES = 64 / KM_VALUE_BYTES, PARTS = 64 / PART_BYTES, PART_LANES = LANES / PARTS };

typedef real part __attribute__((vector_size(PART_BYTES)));
typedef struct {
    part parts[PARTS];
} vector;

INLINE part load_part(const real *numbers)
{
    part loaded;
    memcpy(&loaded, numbers, sizeof loaded);
    return loaded;
}

#if defined(KM_ISA_avx512)
#include "vector_avx512.h"
#elif defined(KM_ISA_avx2)
#include "vector_avx2.h"
#else
#include "vector_portable.h"
#endif

/* Returns the vector whose part from `lane` on is `expression`. */
#define EACH_PART(expression)                                                                      \
    vector result;                                                                                 \
    _Pragma("GCC unroll 4") for (int i = 0, lane = 0; lane < LANES; i++, lane += PART_LANES)       \
        result.parts[i] = (expression);                                                            \
    return result

INLINE vector zero(void)
{
    EACH_PART((part){0});
}

INLINE vector load(const real *numbers)
{
    EACH_PART(load_part(numbers + lane));
}

INLINE vector add(vector a, vector b)
{
    EACH_PART(a.parts[i] + b.parts[i]);
}

INLINE vector times(real factor, vector a)
{
    EACH_PART(factor * a.parts[i]);
}

INLINE vector multiply_add(vector a, vector b, vector c)
{
    EACH_PART(a.parts[i] * b.parts[i] + c.parts[i]);
}

INLINE void store(real *numbers, vector a)
{
#pragma GCC unroll 4
    for (int i = 0; i < PARTS; i++)
        memcpy(numbers + (ptrdiff_t)i * PART_LANES, &a.parts[i], sizeof(part));
}

INLINE real total(vector a)
{
#pragma GCC unroll 4
    for (int i = 1; i < PARTS; i++)
        a.parts[0] += a.parts[i];
    return total_of_part(a.parts[0]);
}
