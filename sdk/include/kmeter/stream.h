/* The `stream` workload, as its kernels see it: one pass over arrays.
 *
 * The input vector holds b and, for the operations that read it, c. The output is a, or for
 * KM_STREAM_DOT a single number. All are in the problem's precision.
 */
#ifndef KMETER_STREAM_H
#define KMETER_STREAM_H

#include <stdint.h>

#define KM_STREAM_VERSION 1

enum {
    KM_STREAM_COPY = 0,  /* a = b */
    KM_STREAM_SCALE = 1, /* a = scalar * b */
    KM_STREAM_ADD = 2,   /* a = b + c */
    KM_STREAM_TRIAD = 3, /* a = b + scalar * c */
    KM_STREAM_DOT = 4    /* the sum of b * c */
};

/* km_problem.data */
typedef struct km_stream {
    uint32_t size;
    uint32_t value_bytes; /* 4 in f32, 8 in f64 */
    uint32_t operation;
    uint32_t reserved;
    int64_t elements; /* of each array; at least 1 */
    int64_t c_offset; /* elements from b to c, a multiple of 64; 0 if there is no c */
    double scalar;
} km_stream;

#endif
