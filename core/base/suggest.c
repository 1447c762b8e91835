/* What a user who typed an unknown name may have meant. */
#include "base/text.h"

enum { LONGEST_COMPARED = 80, MOST_LISTED = 16 };

/* Edits between two strings, where swapping neighbours is one and case is free. */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t rows = strnlen(a, LONGEST_COMPARED), columns = strnlen(b, LONGEST_COMPARED);
    size_t d[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            if (!i || !j) {
                d[i][j] = i + j;
                continue;
            }
            d[i][j] = KM_MIN(KM_MIN(d[i - 1][j], d[i][j - 1]) + 1,
                             d[i - 1][j - 1] + (strncasecmp(a + i - 1, b + j - 1, 1) != 0));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                d[i][j] = KM_MIN(d[i][j], d[i - 2][j - 2] + 1);
        }
    return d[rows][columns];
}

const char *km_suggest(km_arena *arena, const char *typed, km_strings known)
{
    const char *closest = NULL;
    size_t least = KM_MIN(strlen(typed) / 3, 3) + 1;
    KM_EACH(name, known) {
        const size_t distance = edit_distance(typed, *name);
        if (distance < least) {
            least = distance;
            closest = *name;
        }
    }
    if (closest)
        return km_format(arena, "; did you mean '%s'?", closest);
    if (!known.count || known.count > MOST_LISTED)
        return "";
    return km_format(arena, "; choose from %s", km_join(arena, known, ", "));
}
