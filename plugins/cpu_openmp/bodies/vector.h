/* A cache line of numbers, as PARTS of the instruction set's own vectors.
 *
 * Each instruction set's header defines, for one part:
 *   total_of_part(a)
 *   load_part_masked(p, mask)   a lane outside the mask is 0 and is not read
 *   gather_wide_part(x, i), gather_narrow_part(x, i)   x[i[lane]], by its gather instruction
 *   gather_pairs_part(x, i)   pairs_at() for each quarter of a line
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

/* Plain loads beat the gather instruction on AMD, and on Intel with the Downfall microcode. */
#define FOUR(x, at, i) (x)[(at)[i]], (x)[(at)[(i) + 1]], (x)[(at)[(i) + 2]], (x)[(at)[(i) + 3]]
#if PART_BYTES / KM_VALUE_BYTES == 2
#define PICK(x, at) ((part){(x)[(at)[0]], (x)[(at)[1]]})
#elif PART_BYTES / KM_VALUE_BYTES == 4
#define PICK(x, at) ((part){FOUR(x, at, 0)})
#elif PART_BYTES / KM_VALUE_BYTES == 8
#define PICK(x, at) ((part){FOUR(x, at, 0), FOUR(x, at, 4)})
#else
#define PICK(x, at) ((part){FOUR(x, at, 0), FOUR(x, at, 4), FOUR(x, at, 8), FOUR(x, at, 12)})
#endif

INLINE part load_part(const real *numbers)
{
    part loaded;
    memcpy(&loaded, numbers, sizeof loaded);
    return loaded;
}

/* x[i] and x[i + 1] for as many offsets as fill 16 bytes. */
typedef real quarter __attribute__((vector_size(16)));
enum { QUARTER_PAIRS = 8 / KM_VALUE_BYTES };

INLINE quarter pairs_at(const real *x, const uint16_t *at)
{
    typedef double two_words __attribute__((vector_size(16)));
    double low, high;
    quarter whole;
    if (QUARTER_PAIRS == 1)
        return *(quarter *)memcpy(&whole, x + at[0], sizeof whole);
    memcpy(&low, x + at[0], sizeof low);
    memcpy(&high, x + at[1], sizeof high);
    return (quarter)(two_words){low, high};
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

INLINE vector load_masked(const real *numbers, uint32_t mask)
{
    EACH_PART(load_part_masked(numbers + lane, mask >> lane));
}

INLINE vector gather_wide(bool by_instruction, const real *x, const uint32_t *at)
{
    EACH_PART(by_instruction ? gather_wide_part(x, at + lane) : PICK(x, at + lane));
}

INLINE vector gather_narrow(bool by_instruction, const real *x, const uint16_t *at)
{
    EACH_PART(by_instruction ? gather_narrow_part(x, at + lane) : PICK(x, at + lane));
}

INLINE vector gather_pairs(const real *x, const uint16_t *at)
{
    EACH_PART(gather_pairs_part(x, at + lane / 2));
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
