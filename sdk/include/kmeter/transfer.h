/* The `transfer` workload, as its kernels see it: copies between the host and a device.
 *
 * The input vector holds `bytes` for each direction in use, that to the device first, and so does
 * the output. write() puts the input where each copy starts and the output where it ends; verify()
 * reads from where it ends. An iteration is over when its copies are.
 */
#ifndef KMETER_TRANSFER_H
#define KMETER_TRANSFER_H

#include <stdint.h>

#define KM_TRANSFER_VERSION 1

enum { KM_TO_DEVICE = 0, KM_FROM_DEVICE = 1, KM_BOTH_WAYS = 2 };

/* km_problem.data */
typedef struct km_transfer {
    uint32_t size;
    uint32_t direction;
    uint64_t bytes; /* of one copy; at least 1 */
} km_transfer;

#endif
