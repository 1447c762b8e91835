/* Plans a config against a made-up plugin, without a worker. */
#pragma once

#include "sandbox.h"

#include "plan/plan.h"

/* The plugin `p` has two GPUs of one model. Its spmv kernels are `a`, with the option `lanes`, and
 * `b`, in f64 only. It brings the workload `power`, with the parameters `k` and `side`, and the
 * kernel `c` for it. */
km_status plan_of(const char *yaml, km_plan *plan);
