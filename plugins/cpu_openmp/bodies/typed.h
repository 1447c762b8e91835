/* The precision and instruction set that this compilation of bodies/ is for. */
#pragma once

#include "../kernels.h"
#include "scalar_type.h"

typedef KM_VALUE_TYPE real;
enum { IS_F32 = _Generic((real)0, float : 1, default : 0) };

#define KM_JOIN(name, variant) km_##name##_##variant
#define KM_BODY_NAME(name, variant) KM_JOIN(name, variant)
#define BODY(name) void KM_BODY_NAME(name, KM_VARIANT)(const km_cpu_task *task, int thread)
#ifdef __OPTIMIZE__
#define INLINE static inline __attribute__((always_inline))
#else /* nothing would be folded, and the copies take minutes to compile under the sanitizers */
#define INLINE static inline
#endif
