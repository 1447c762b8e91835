/* The `launch` kernel for CUDA and OpenCL. */
#pragma once

#include "gpu/task.h"

extern const km_kernel km_gpu_empty_launch;
