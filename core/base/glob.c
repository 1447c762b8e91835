/* The one policy for the patterns that users write. */
#include "base/glob.h"

#include "base/text.h"
#include "os/console.h"

bool km_is_pattern(const char *text)
{
    return strpbrk(text, "*?[") != NULL;
}

bool km_matches(const char *pattern, const char *text)
{
    return km_equal(pattern, text) || km_os_matches(pattern, text, false);
}

bool km_matches_any_case(const char *pattern, const char *text)
{
    return km_equal(pattern, text) || km_os_matches(pattern, text, true);
}

bool km_any_matches(km_strings patterns, const char *text)
{
    KM_EACH(pattern, patterns)
        if (km_matches(*pattern, text))
            return true;
    return false;
}

bool km_names_kernel(const char *pattern, const char *plugin, const char *kernel)
{
    char both[512];
    if (!strchr(pattern, '/'))
        return km_matches(pattern, plugin) || km_matches(pattern, kernel);
    (void)snprintf(both, sizeof both, "%s/%s", plugin, kernel);
    return km_matches(pattern, both);
}

bool km_selects_kernel(km_strings patterns, const char *plugin, const char *kernel)
{
    KM_EACH(pattern, patterns)
        if (km_names_kernel(*pattern, plugin, kernel))
            return true;
    return !patterns.count;
}
