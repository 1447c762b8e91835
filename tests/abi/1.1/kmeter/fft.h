/* The `fft` workload, as its kernels see it: for each of `batch` signals of N = `points` numbers,
 *
 *   X[k] = sum over n of x[n] exp(-2 pi i n k / N)
 *
 * The input vector is one signal after the other, each number as its real and its imaginary part,
 * in the problem's precision. The output has the transforms in the same way.
 */
#ifndef KMETER_FFT_H
#define KMETER_FFT_H

#include <stdint.h>

#define KM_FFT_VERSION 1

/* km_problem.data */
typedef struct km_fft {
    uint32_t size;
    uint32_t value_bytes;  /* 4 in f32, 8 in f64 */
    int64_t points, batch; /* each from 1 to 2^24 */
} km_fft;

#endif
