/* What the implementations of gpu/device.h share. Private to the kit. */
#pragma once

#include "gpu/device.h"

/* A launch's size in each dimension. */
typedef struct km_gpu_shape {
    size_t groups[3], threads[3];
} km_gpu_shape;

static inline km_gpu_shape km_gpu_shape_of(const km_gpu_launch *launch)
{
    return (km_gpu_shape){{(size_t)launch->groups, (size_t)KM_GREATER(launch->groups_y, 1),
                           (size_t)KM_GREATER(launch->groups_z, 1)},
                          {(size_t)launch->threads, (size_t)KM_GREATER(launch->threads_y, 1),
                           (size_t)KM_GREATER(launch->threads_z, 1)}};
}

/* The first step of km_gpu_prepare(): checks the shape, and fills in the precision and the
 * addresses. */
km_status km_gpu_complete_launch(km_gpu_launch *launch, km_error *error);
/* Sets `addresses`, which must be done again if the launch moves in memory. */
void km_gpu_set_addresses(km_gpu_launch *launch);
