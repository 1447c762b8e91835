/* A cache line of numbers, and what the bodies do with one, for each instruction set.
 *
 *   load(p), load_masked(p, mask)    a lane outside the mask is 0 and is not read
 *   gather_wide(x, i), gather_narrow(x, i)   x[i[lane]], or 0 where all of i[lane]'s bits are set
 *   multiply_add(a, b, c), total(a), store(p, a) */
#pragma once

#include "typed.h"

enum { LANES = 64 / KM_VALUE_BYTES };

#if defined(KM_ISA_avx512)
#include "vector_avx512.h"
#elif defined(KM_ISA_avx2)
#include "vector_avx2.h"
#else
#include "vector_portable.h"
#endif
