/* For a solver of your own around any SpMV kernel of cpu/task.h. */
#pragma once

#include "cpu/task.h"
#include "product.h"

#include <kmeter/cg.h>

KM_BEGIN_C

/* Sets up the kernel that the task's case wraps, which the task then owns through `format` and
 * `close`. km_cpu_inner_task() has the product's vectors; pass it to km_cpu_task_run(). */
km_status km_cpu_set_up_inner_product(km_cpu_task *task, km_setup *setup, km_error *error);
km_cpu_task *km_cpu_inner_task(const km_cpu_task *task);

KM_END_C
