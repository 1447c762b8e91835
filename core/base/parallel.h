/* Loops over all allowed CPUs. The core uses no OpenMP, whose runtime is the plugins' to load. */
#pragma once

#include "base/memory.h"
#include "os/threads.h"

typedef void (*km_range_fn)(void *context, int64_t begin, int64_t end);

/* Calls `work` on ranges of `grain` that cover [0, count), and returns when all threads are gone.
 */
void km_parallel_for(int64_t count, int64_t grain, km_range_fn work, void *context);
