/* The precision and instruction set that this compilation of bodies/ is for. */
#pragma once

#include "../kernels.h"

#if KM_VALUE_BYTES == 4
typedef float real;
#else
typedef double real;
#endif

#define KM_JOIN(name, variant) km_##name##_##variant
#define KM_BODY_NAME(name, variant) KM_JOIN(name, variant)
#define BODY(name) void KM_BODY_NAME(name, KM_VARIANT)(const km_cpu_task *task, int thread)
#ifdef __OPTIMIZE__
#define INLINE static inline __attribute__((always_inline))
#else /* nothing would be folded, and the copies take minutes to compile under the sanitizers */
#define INLINE static inline
#endif
