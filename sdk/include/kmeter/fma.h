/* The `fma` workload, as its kernels see it: independent chains, each of which does x = x * a + b
 * `steps` times.
 *
 * The input vector is each chain's first x, then a, then b. The output is each chain's last x. All
 * are in the problem's precision.
 */
#ifndef KMETER_FMA_H
#define KMETER_FMA_H

#include <stdint.h>

#define KM_FMA_VERSION 1

/* km_problem.data */
typedef struct km_fma {
    uint32_t size;
    uint32_t value_bytes; /* 4 in f32, 8 in f64 */
    int64_t chains;       /* from 1 to 2^30 */
    int64_t steps;        /* from 1 to 2^20 */
} km_fma;

#endif
