/* Loops over all allowed CPUs. */
#include "base/parallel.h"

#include <stdatomic.h>

enum { MOST_THREADS = 64 };

struct loop {
    _Atomic int64_t next;
    int64_t count, grain;
    km_range_fn work;
    void *context;
};

static void take_ranges(void *shared)
{
    struct loop *loop = shared;
    for (int64_t begin; (begin = atomic_fetch_add(&loop->next, loop->grain)) < loop->count;)
        loop->work(loop->context, begin, KM_MIN(begin + loop->grain, loop->count));
}

void km_parallel_for(int64_t count, int64_t grain, km_range_fn work, void *context)
{
    struct loop loop = {.count = count, .grain = grain, .work = work, .context = context};
    const int64_t ranges = (count + grain - 1) / grain, cpus = km_allowed_cpu_count();
    const int64_t helpers = KM_MIN(KM_MIN(ranges, cpus), MOST_THREADS) - 1;
    km_thread *threads[MOST_THREADS];
    int64_t started = 0;
    while (started < helpers && (threads[started] = km_thread_start(take_ranges, &loop)))
        started++;
    take_ranges(&loop);
    while (started > 0)
        km_thread_join(threads[--started]);
}
