/* The type of a value, for source that is compiled once in each precision: C, CUDA, OpenCL or GLSL.
 * The build defines KM_PRECISION_name, with a name from the table in kmeter/precision.h. */
#if defined(KM_PRECISION_f32)
#define KM_VALUE_TYPE float
#define KM_VALUE_BYTES 4
#elif defined(KM_PRECISION_f64)
#define KM_VALUE_TYPE double
#define KM_VALUE_BYTES 8
#else
#error this precision has no type in scalar_type.h
#endif
