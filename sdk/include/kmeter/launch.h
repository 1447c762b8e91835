/* The `launch` workload, as its kernels see it: an iteration launches one thread that does as
 * little as can be checked. It copies the input, one 32-bit word, to the output. */
#ifndef KMETER_LAUNCH_H
#define KMETER_LAUNCH_H

#include <stdint.h>

#define KM_LAUNCH_VERSION 1

enum {
    KM_ROUND_TRIP = 0, /* the host waits for each launch */
    KM_QUEUED = 1      /* the host waits for the last */
};

/* km_problem.data */
typedef struct km_launch {
    uint32_t size;
    uint32_t mode;
} km_launch;

#endif
