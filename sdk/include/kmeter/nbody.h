/* The `nbody` workload, as its kernels see it: one time step of point charges in a static magnetic
 * field. With d = r[i] - r[j], over all j, i itself included:
 *
 *   E[i]  = sum of q[j] d / (d.d + softening)^(3/2)
 *   v'[i] = v[i] + step k[i] (E[i] + v[i] x B)
 *   r'[i] = r[i] + step v'[i]
 *
 * The input vector is (x, y, z, q) for each body, then (vx, vy, vz, k) for each, where k is its
 * charge over its mass. The output is the same after the step. All are in the problem's precision.
 * An inverse square root may be off by four units in the last place.
 */
#ifndef KMETER_NBODY_H
#define KMETER_NBODY_H

#include <stdint.h>

#define KM_NBODY_VERSION 1

/* km_problem.data */
typedef struct km_nbody {
    uint32_t size;
    uint32_t value_bytes; /* 4 in f32, 8 in f64 */
    int64_t bodies;       /* from 1 to 2^24 */
    double field[3];      /* B; like the two below, exact in f32 */
    double step, softening;
} km_nbody;

#endif
