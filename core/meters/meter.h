/* A meter reads something beside the time while a case runs. To add one, write a file that defines
 * a km_meter, and list it in meters.c. */
#pragma once

#include "meters/sensors.h"
#include "model/round.h"

/* A case that is set up and warm. */
typedef struct km_metered_case {
    const km_device_sensors *sensors;
    double iteration_s; /* about how long one takes */
    km_status (*run)(void *context, uint64_t iterations, km_error *error);
    void *context;
    km_arena *arena;
    uint32_t siblings;       /* stopped workers of ours that are on the device too */
    km_round_result *result; /* gets the meter's readings and flags */
} km_metered_case;

/* Any function may be NULL. */
typedef struct km_meter {
    const char *name;
    /* Says where it would read on this device, or why it cannot. */
    km_status (*probe)(const km_device_sensors *sensors, const char **source, km_error *error);
    /* Called in every round, right after the samples. */
    void (*after_samples)(const km_metered_case *metered);

    /* Runs the kernel by itself, in the first round of a warm case. A meter with such a pass is
     * off unless the config key of its name switches it on. */
    km_status (*pass)(const km_metered_case *metered, km_error *error);
    double pass_s;                 /* about how long that takes */
    const char *const *columns;    /* that it fills, ending in NULL */
    const char *cold_cache_notice; /* tells why a cold case does without */
} km_meter;
