/* Reads the control that workers time beside the samples. */
#include "compare/pace.h"

#include "base/number.h"
#include "base/text.h"
#include "machine/exchange.h"
#include "machine/pace.h"

#include <math.h>

/* Kernels that a busy sibling thread slowed 2.2 times saw the control slowed 1.6 times. */
static const double most_sensitivity = 2;

/* NaN for no values. */
static double quantile(km_numbers values, double share)
{
    if (!values.count)
        return NAN;
    KM_SORT(values, km_compare_doubles);
    return values.items[(size_t)rint(share * (double)(values.count - 1))];
}

static km_numbers logarithms(km_numbers values)
{
    KM_EACH(value, values)
        *value = km_log_time(*value);
    return values;
}

bool km_has_pace(const km_row *row)
{
    return km_equal(row->device_id, "cpu") && *row->round_control_us && *row->round_best;
}

void km_add_to_pace(km_arena *arena, km_pace *pace, const km_row *row)
{
    const km_numbers controls = logarithms(km_numbers_parse(arena, row->round_control_us));
    KM_EACH(control, controls)
        KM_APPEND(arena, pace->controls, *control);
    const km_numbers exchanges = logarithms(km_numbers_parse(arena, row->round_exchange_us));
    KM_EACH(exchange, exchanges)
        KM_APPEND(arena, pace->exchanges, *exchange);
    pace->busy_host |= km_row_has_flag(row, KM_BUSY_HOST);
}

void km_settle_pace(km_pace *pace)
{

    pace->quiet = quantile(pace->controls, 0.02);
    pace->slow = quantile(pace->controls, 0.95);
    pace->near = quantile(pace->exchanges, 0.1);
    pace->far = quantile(pace->exchanges, 0.95);
}

bool km_was_disturbed(km_paced_row side)
{
    return side.pace->busy_host || side.pace->slow - side.quiet > log(KM_DISTURBED_PACE) ||
           side.pace->far - side.near > log(KM_SAME_DISTANCE);
}

km_numbers km_best_times(km_arena *arena, const km_row *row)
{
    const km_numbers shares = km_numbers_parse(arena, row->round_best);
    km_numbers times = km_numbers_parse(arena, row->round_times_us);
    for (size_t i = 0; i < KM_MIN(times.count, shares.count); i++)
        times.items[i] *= shares.items[i];
    return times;
}

/* How far the slower rounds lie above the quiet machine: by the control, and by the kernel. */
struct rise {
    double control, kernel;
};

static struct rise rise_of(km_arena *arena, km_paced_row side)
{
    const km_numbers controls = logarithms(km_numbers_parse(arena, side.row->round_control_us)),
                     times = logarithms(km_numbers_parse(arena, side.row->round_times_us));
    if (!controls.count || !times.count)
        return (struct rise){0};
    return (struct rise){fmax(quantile(controls, 0.75) - side.quiet, 0),
                         quantile(times, 0.75) -
                             quantile(logarithms(km_best_times(arena, side.row)), 0)};
}

/* A side that did find the machine quiet has risen about as far as its control suggests. And a
 * kernel that does little but wait for its other threads slows down as much as their exchange. */
double km_unseen_disturbance(km_arena *arena, km_paced_row side, km_paced_row other)
{
    const struct rise own = rise_of(arena, side), theirs = rise_of(arena, other);
    const double expected =
        fmin(most_sensitivity * own.control,
             theirs.kernel + most_sensitivity * fmax(own.control - theirs.control, 0));
    const double distance =
        quantile(logarithms(km_numbers_parse(arena, side.row->round_exchange_us)), 0.1) - side.near;
    return (own.kernel < expected / 2 ? expected - own.kernel : 0) +
           (distance > log(KM_SAME_DISTANCE) ? distance : 0);
}
