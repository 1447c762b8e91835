/* fast_float, for C. */
#include <fast_float/fast_float.h>

extern "C" const char *km_scan_double(const char *first, const char *last, double *value)
{
    if (last - first > 1 && first[0] == '+' && first[1] != '-')
        first++;
    const auto result = fast_float::from_chars(first, last, *value);
    /* A number out of range has been rounded to zero or infinity. */
    return result.ec == std::errc::invalid_argument ? nullptr : result.ptr;
}
