/* Sizes, as people type them. */
#include "base/number.h"

#include "base/text.h"

#include <math.h>

/* K and KB are missing, since they mean 1000 to some people and 1024 to others. */
static bool parse_unit(const char *unit, double *scale)
{
    static const char *const decimal[] = {"", "k", "M", "G", "T"}, *const binary[] = {
                                                                       "", "Ki", "Mi", "Gi", "Ti"};
    const size_t length = strlen(unit) - (*unit && unit[strlen(unit) - 1] == 'B');
    for (int power = 0; power < (int)KM_COUNT(decimal); power++) {
        const size_t prefix = strlen(binary[power]);
        *scale = pow(1000, power);
        if (length == strlen(decimal[power]) && strncmp(unit, decimal[power], length) == 0)
            return true;
        *scale = pow(1024, power);
        if (power && strncasecmp(unit, binary[power], prefix) == 0 &&
            (!unit[prefix] || strcasecmp(unit + prefix, "B") == 0))
            return true;
    }
    return false;
}

bool km_parse_size(const char *text, double *value)
{
    const char *rest = km_scan_double(text, text + strlen(text), value);
    double operand = 1;
    if (!rest)
        return false;
    const size_t sign = *rest == '^' ? 1 : 2 * (size_t)km_starts_with(rest, "**");
    if (sign ? !km_parse_number(rest + sign, &operand)
             : !parse_unit(rest + (*rest == ' '), &operand))
        return false;
    *value = sign ? pow(*value, operand) : *value * operand;
    /* 1.1 x 1000 is not quite 1100. */
    if (*rest && fabs(*value - rint(*value)) < 1e-15 * fabs(*value))
        *value = rint(*value);
    return isfinite(*value);
}

const char *km_size_hint(const char *text)
{
    double number = 0;
    const char *rest = km_scan_double(text, text + strlen(text), &number);
    if (!rest || !*rest || km_parse_size(text, &number))
        return "";
    if (*rest == ',')
        return "; a list is such as [8, 32], and a number such as 0.5 or 1000";
    return "; a size is such as 4KiB for 4096, 4kB or 4k for 4000, 1e6, or 2^20";
}

bool km_parse_range_ends(km_arena *arena, const char *text, double *from, double *to)
{
    const char *dots = strstr(text, "..");
    return dots && dots[2] != '.' &&
           km_parse_size(km_trim(arena, text, (size_t)(dots - text)), from) &&
           km_parse_size(km_trim(arena, dots + 2, strlen(dots + 2)), to);
}
