/* Loops over all allowed CPUs. */
#include "base/parallel.h"

#include "base/text.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { MOST_THREADS = 64 };

struct loop {
    _Atomic int64_t next;
    int64_t count, grain;
    km_range_fn work;
    void *context;
};

static void *take_ranges(void *shared)
{
    struct loop *loop = shared;
    for (int64_t begin; (begin = atomic_fetch_add(&loop->next, loop->grain)) < loop->count;)
        loop->work(loop->context, begin, KM_MIN(begin + loop->grain, loop->count));
    return NULL;
}

int64_t km_parallel_threads(void)
{
    cpu_set_t set;
    return sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 1;
}

void km_parallel_for(int64_t count, int64_t grain, km_range_fn work, void *context)
{
    struct loop loop = {.count = count, .grain = grain, .work = work, .context = context};
    const int64_t ranges = (count + grain - 1) / grain, cpus = km_parallel_threads();
    const int64_t helpers = KM_MIN(KM_MIN(ranges, cpus), MOST_THREADS) - 1;
    pthread_t threads[MOST_THREADS];
    int64_t started = 0;
    while (started < helpers && pthread_create(&threads[started], NULL, take_ranges, &loop) == 0)
        started++;
    take_ranges(&loop);
    while (started > 0)
        (void)pthread_join(threads[--started], NULL);
}

const char *km_allowed_cpus(km_arena *arena)
{
    enum { MOST_CPUS = 1 << 14 };
    const size_t bytes = CPU_ALLOC_SIZE(MOST_CPUS);
    cpu_set_t *set = km_arena_alloc(arena, 1, bytes);
    km_strings ranges = {0};
    (void)sched_getaffinity(0, bytes, set);
    for (int first = 0, last = 0; first < MOST_CPUS; first = ++last) {
        while (CPU_ISSET_S(last, bytes, set))
            last++;
        if (last > first)
            KM_APPEND(arena, ranges,
                      last > first + 1 ? km_format(arena, "%d-%d", first, last - 1)
                                       : km_format(arena, "%d", first));
    }
    return km_join(arena, ranges, ",");
}
