/* Controls: fixed loops, and the load of other programs. A change to a loop needs a new name. */
#include "machine/control.h"

#include "os/clock.h"
#include "os/threads.h"

#include <math.h>

enum { SMALL_WORDS = 2 << 10, LARGE_WORDS = 2 << 20 };

static const double least_pause_s = 0.2;

static const struct {
    size_t words, stride, passes;
} loops[KM_CONTROL_LOOPS] = {{SMALL_WORDS, 1, 256}, {LARGE_WORDS, 16, 1}};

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

static double median_us(const km_control *control, int loop)
{
    KM_SORT(control->times_us[loop], km_compare_doubles);
    return round(control->times_us[loop].items[control->times_us[loop].count / 2]);
}

const km_control_record *km_control_summary(km_control *control)
{
    if (!control->times_us[0].count)
        return NULL;
    /* The kernel counts in hundredths of a second, so a short run shows less than it had. */
    const double capacity_s = fmax(km_now_s() - control->start_s, 1) * km_allowed_cpu_count();
    const double load =
        fmin(fmax(km_foreign_cpu_s() - control->start_foreign_s, 0) / capacity_s, 1);
    km_control_record *summary = KM_NEW(&control->arena, km_control_record, 1);
    *summary = (km_control_record){median_us(control, 0), median_us(control, 1),
                                   round(100 * load) / 100, (double)control->times_us[0].count};
    return summary;
}

void km_control_free(km_control *control)
{
    km_arena_free(&control->arena);
}
