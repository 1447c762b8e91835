/* Conjugate gradients around any SpMV kernel of gpu/task.h, on CUDA and OpenCL. */
#pragma once

#include "gpu/task.h"
#include "product.h"

#include <kmeter/cg.h>

KM_BEGIN_C

/* The wrapper that km_gpu_wrappers lists. */
extern const km_kernel km_gpu_cg;

/* For a solver of your own: sets up the kernel that the task's case wraps. `inner` has the vectors
 * of the product, and the work to pass to km_gpu_enqueue(). Tear `product` down even on failure. */
km_status km_gpu_set_up_inner_product(km_gpu_task *task, km_inner_product *product,
                                      const km_gpu_task **inner, km_error *error);

KM_END_C
