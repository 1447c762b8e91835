/* Numbers to and from text, the same in every locale. */
#include "base/number.h"

#include "base/text.h"
#include "os/clock.h"

#include <math.h>

struct unit {
    const char *name;
    double scale;
};

bool km_parse_number(const char *text, double *value)
{
    const char *last = text + strlen(text);
    return km_scan_double(text, last, value) == last && isfinite(*value);
}

bool km_parse_whole(const char *text, double least, double most, double *number)
{
    return km_parse_number(text, number) && *number >= least && *number <= most &&
           *number == rint(*number);
}

bool km_parse_percentage(const char *text, double *share)
{
    double percent = 0;
    const char *rest = km_scan_double(text, text + strlen(text), &percent);
    if (!rest || !isfinite(percent) || percent < 0)
        return false;
    *share = percent / 100;
    return *rest ? km_equal(rest + strspn(rest, " "), "%") : percent == 0 || percent >= 1;
}

bool km_parse_duration(const char *text, double *seconds)
{
    static const struct unit units[] = {{"ns", 1e-9}, {"us", 1e-6}, {"µs", 1e-6},
                                        {"ms", 1e-3}, {"s", 1},     {"m", 60},
                                        {"min", 60},  {"h", 3600},  {"d", 86400}};
    const char *unit = km_scan_double(text, text + strlen(text), seconds);
    if (!unit || !isfinite(*seconds) || *seconds < 0)
        return false;
    unit += strspn(unit, " ");
    for (size_t i = 0; i < KM_COUNT(units); i++)
        if (km_equal(unit, units[i].name)) {
            *seconds *= units[i].scale;
            return true;
        }
    return !*unit && *seconds == 0;
}

const char *km_exact_text(km_arena *arena, double value)
{
    if (value == rint(value) && fabs(value) < 1e18)
        return km_format(arena, "%.0f", value + 0.0);
    for (int digits = 15;; digits++) {
        const char *text = km_format(arena, "%.*g", digits, value);
        double back = 0;
        if (digits == 17 || (km_parse_number(text, &back) && back == value))
            return text;
    }
}

const char *km_count_text(km_arena *arena, double count)
{
    const char *digits = km_format(arena, "%.0f", count);
    const size_t length = strlen(digits);
    char *text = KM_NEW(arena, char, 2 * length + 1), *end = text;
    for (size_t i = 0; i < length; i++) {
        if (i && (length - i) % 3 == 0 && digits[i - 1] != '-')
            *end++ = ',';
        *end++ = digits[i];
    }
    return text;
}

const char *km_figure_text(km_arena *arena, double value)
{
    const double size = fabs(value);
    if (size >= 99.95)
        return km_count_text(arena, value);
    return km_format(arena, size == 0 ? "%.0f" : "%#.3g", value);
}

/* In the largest of `units`, which grow by thousands, that leaves at least 1. */
static const char *scaled_text(km_arena *arena, double value, const struct unit *units,
                               size_t count)
{
    size_t i = 0;
    while (i + 1 < count && value >= 999.5 * units[i].scale)
        i++;
    return km_format(arena, "%s %s", km_figure_text(arena, value / units[i].scale), units[i].name);
}

const char *km_time_text(km_arena *arena, double seconds)
{
    static const struct unit units[] = {{"ns", 1e-9}, {"us", 1e-6}, {"ms", 1e-3}, {"s", 1}};
    return scaled_text(arena, seconds, units, KM_COUNT(units));
}

const char *km_bytes_text(km_arena *arena, double bytes)
{
    static const struct unit units[] = {{"kB", 1e3}, {"MB", 1e6}, {"GB", 1e9}, {"TB", 1e12}};
    if (bytes < 1000)
        return km_format(arena, "%.0f B", bytes);
    return scaled_text(arena, bytes, units, KM_COUNT(units));
}

const char *km_span_text(km_arena *arena, double seconds)
{
    const long whole = lround(seconds);
    if (whole < 60)
        return km_format(arena, "%lds", whole);
    if (whole < 3600)
        return km_format(arena, "%ldm %02lds", whole / 60, whole % 60);
    return km_format(arena, "%ldh %02ldm", whole / 3600, whole / 60 % 60);
}

const char *km_date_text(km_arena *arena, const char *format)
{
    const struct tm now = km_local_time();
    char text[64];
    return km_copy_n(arena, text, strftime(text, sizeof text, format, &now));
}

const char *km_factor_text(km_arena *arena, double factor)
{
    return km_format(arena, factor < 0.1 ? "%.2gx" : "%.2fx", factor);
}

bool km_parse_switch(const char *text, bool *is_on)
{
    static const char *const words[] = {"true", "false", "yes", "no", "on", "off", "1", "0"};
    for (size_t i = 0; i < KM_COUNT(words); i++)
        if (strcasecmp(text, words[i]) == 0) {
            *is_on = i % 2 == 0;
            return true;
        }
    return false;
}
