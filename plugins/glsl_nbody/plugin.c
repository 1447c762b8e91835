/* glsl_nbody: N-body in OpenGL compute shaders. */
#include "nbody/kernels.h"

static const km_kernel *const kernels[] = {&km_gpu_nbody_naive, &km_gpu_nbody_tuned, NULL};

KM_DEFINE_GPU_PLUGIN(.name = "glsl_nbody", .help = "N-body in OpenGL compute shaders",
                     .kernels = kernels)
