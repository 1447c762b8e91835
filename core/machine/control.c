/* Controls: fixed loops, and the load of other programs. A change to a loop needs a new name. */
#include "machine/control.h"

#include "base/clock.h"
#include "base/parallel.h"

#include <math.h>

enum { SMALL_WORDS = 2 << 10, LARGE_WORDS = 2 << 20 };

static const double least_pause_s = 0.2;

static const struct {
    const char *name;
    size_t words, stride, passes;
} loops[KM_CONTROL_LOOPS] = {{"core_us", SMALL_WORDS, 1, 256}, {"memory_us", LARGE_WORDS, 16, 1}};

static double time_loop(const volatile uint32_t *buffer, int loop)
{
    const double start_s = km_now_s();
    for (size_t pass = 0; pass < loops[loop].passes; pass++)
        for (size_t i = 0, stride = loops[loop].stride; i < loops[loop].words; i += 4 * stride)
            (void)(buffer[i] + buffer[i + stride] + buffer[i + 2 * stride] +
                   buffer[i + 3 * stride]);
    return 1e6 * (km_now_s() - start_s);
}

void km_control_sample(km_control *control)
{
    if (!control->buffer) {
        control->buffer = memset(KM_NEW(&control->arena, uint32_t, LARGE_WORDS), 1,
                                 LARGE_WORDS * sizeof(uint32_t));
        control->start_s = km_now_s();
        control->start_foreign_s = km_foreign_cpu_s();
    } else if (km_now_s() - control->last_s <
               fmax(least_pause_s, (control->last_s - control->start_s) / 1000)) {
        return;
    }
    for (int loop = 0; loop < KM_CONTROL_LOOPS; loop++) {
        (void)time_loop(control->buffer, loop);
        KM_APPEND(&control->arena, control->times_us[loop], time_loop(control->buffer, loop));
    }
    control->last_s = km_now_s();
}

json_t *km_control_summary(const km_control *control)
{
    json_t *json = json_object();
    const size_t count = control->times_us[0].count;
    if (!count)
        return json;
    for (int loop = 0; loop < KM_CONTROL_LOOPS; loop++) {
        km_sort(control->times_us[loop].items, count, sizeof(double), km_compare_doubles);
        km_json_set_number(json, loops[loop].name, round(control->times_us[loop].items[count / 2]));
    }
    /* The kernel counts in hundredths of a second, so a short run shows less than it had. */
    const double capacity_s =
        fmax(km_now_s() - control->start_s, 1) * (double)km_parallel_threads();
    km_json_set_number(
        json, "other_load",
        round(100 * fmin(fmax(km_foreign_cpu_s() - control->start_foreign_s, 0) / capacity_s, 1)) /
            100);
    km_json_set_number(json, "samples", (double)count);
    return json;
}

void km_control_free(km_control *control)
{
    km_arena_free(&control->arena);
}
