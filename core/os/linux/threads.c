/* Threads and CPU sets on Linux. */
#include "os/threads.h"

#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_CPUS = 1 << 14 };

struct km_thread {
    pthread_t handle;
    void (*work)(void *context);
    void *context;
};

static void *run_thread(void *opaque)
{
    const km_thread *thread = opaque;
    thread->work(thread->context);
    return NULL;
}

km_thread *km_thread_start(void (*work)(void *context), void *context)
{
    km_thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (km_thread){.work = work, .context = context};
    if (pthread_create(&thread->handle, NULL, run_thread, thread) == 0)
        return thread;
    free(thread);
    return NULL;
}

void km_thread_join(km_thread *thread)
{
    (void)pthread_join(thread->handle, NULL);
    free(thread);
}

int km_allowed_cpu_count(void)
{
    cpu_set_t set;
    return sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 1;
}

void km_pin_thread(int place)
{
    cpu_set_t allowed = {0}, one = {0};
    (void)sched_getaffinity(0, sizeof allowed, &allowed);
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, &allowed) && place-- == 0)
            CPU_SET(cpu, &one);
    (void)sched_setaffinity(0, sizeof one, &one);
}

const char *km_allowed_cpus(void)
{
    static char text[6 * MOST_CPUS];
    cpu_set_t sets[MOST_CPUS / CPU_SETSIZE] = {0};
    if (*text)
        return text;
    (void)sched_getaffinity(0, sizeof sets, sets);
    char *end = text;
    for (int first = 0, last = 0; first < MOST_CPUS; first = ++last) {
        while (CPU_ISSET_S(last, sizeof sets, sets))
            last++;
        if (last > first)
            end += sprintf(end, "%s%d", end > text ? "," : "", first);
        if (last > first + 1)
            end += sprintf(end, "-%d", last - 1);
    }
    return text;
}
