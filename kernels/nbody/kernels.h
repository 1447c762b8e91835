/* The `nbody` kernels for CUDA, OpenCL and GLSL. */
#pragma once

#include "gpu/task.h"

extern const km_kernel km_gpu_nbody_naive, km_gpu_nbody_tuned;
