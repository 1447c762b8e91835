/* The clocks. */
#include "base/clock.h"

#include "base/file.h"
#include "base/text.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

uint64_t km_now_ns(void)
{
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

double km_now_s(void)
{
    return (double)km_now_ns() * 1e-9;
}

const char *km_date_text(km_arena *arena, const char *format)
{
    const time_t now = time(NULL);
    struct tm local;
    char text[64];
    return km_copy_n(arena, text, strftime(text, sizeof text, format, localtime_r(&now, &local)));
}

static double used_s(int who)
{
    struct rusage usage = {0};
    (void)getrusage(who, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

double km_foreign_cpu_s(void)
{
    enum { USER = 1, NICE = 2, SYSTEM = 3, STEAL = 8 };
    km_arena arena = {0};
    cpu_set_t allowed = {0};
    double ticks = 0;
    (void)sched_getaffinity(0, sizeof allowed, &allowed);
    const km_strings lines = km_split(&arena, km_file_text(&arena, "/proc/stat"), "\n");
    KM_EACH(line, lines) {
        if (!km_starts_with(*line, "cpu") || (*line)[3] == ' ' ||
            !CPU_ISSET(strtol(*line + 3, NULL, 10), &allowed))
            continue;
        const km_strings fields = km_split(&arena, *line, " ");
        for (size_t i = 0; i < fields.count; i++)
            ticks += i == USER || i == NICE || i == SYSTEM || i == STEAL
                         ? strtod(fields.items[i], NULL)
                         : 0;
    }
    km_arena_free(&arena);
    return ticks / (double)sysconf(_SC_CLK_TCK) - used_s(RUSAGE_SELF) - used_s(RUSAGE_CHILDREN);
}
