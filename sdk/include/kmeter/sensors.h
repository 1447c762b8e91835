/* An extension of km_plugin: a device's sensors, from which come `energy_j` and the flags for
 * throttling. Without it, kmeter asks NVML about a GPU and RAPL about the CPU. Since ABI 1.1. */
#ifndef KMETER_SENSORS_H
#define KMETER_SENSORS_H

#include "base.h"

#define KM_SENSORS "kmeter.sensors/1"

/* The bits that `ailments` returns: what may be slowing the device, right after a case was timed.
 */
enum {
    KM_POWER_LIMITED = 1, /* its power limit holds the clock down */
    KM_TOO_HOT = 2,       /* its temperature does, or is about to */
    KM_LOW_CLOCK = 4,     /* the clock is clearly below the usual one under load */
    KM_SHARED = 8         /* another program is using it */
};

/* Either function may be NULL. Both can be called without km_plugin.open. */
typedef struct km_sensors {
    uint32_t size;
    uint32_t reserved;
    uint32_t (*ailments)(uint32_t device_index);
    /* Reads a counter of all the device's energy, which may move in steps. A second thread calls
     * it while run() works. Without a counter, returns KM_UNAVAILABLE and says why. */
    km_status (*energy)(uint32_t device_index, double *joules, km_error *error);
} km_sensors;

#endif
