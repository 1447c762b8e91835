/* The type of a real number, for source that is compiled once in each precision: C, CUDA, OpenCL or
 * GLSL. The build defines KM_PRECISION_name, with a name from the table in kmeter/precision.h. In a
 * half precision it is the type of the sums, and in a complex one that of each part. */
#if defined(KM_PRECISION_f32) || defined(KM_PRECISION_f16) || defined(KM_PRECISION_bf16) ||        \
    defined(KM_PRECISION_c64)
#define KM_VALUE_TYPE float
#define KM_VALUE_BYTES 4
#elif defined(KM_PRECISION_f64) || defined(KM_PRECISION_c128)
#define KM_VALUE_TYPE double
#define KM_VALUE_BYTES 8
#else
#error this precision has no type in scalar_type.h
#endif

#if defined(KM_PRECISION_f16) || defined(KM_PRECISION_bf16)
#define KM_HALF
#elif defined(KM_PRECISION_c64) || defined(KM_PRECISION_c128)
#define KM_COMPLEX
#endif
