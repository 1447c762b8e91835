/* The clocks. */
#include "base/clock.h"

#include "base/text.h"

#include <time.h>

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
