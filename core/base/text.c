/* Strings: building, matching, and making them safe to show. */
#include "base/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <strings.h>

char *km_copy_n(km_arena *arena, const char *text, size_t length)
{
    return memcpy(KM_NEW(arena, char, length + 1), text, length);
}

char *km_copy(km_arena *arena, const char *text)
{
    return km_copy_n(arena, text, strlen(text));
}

char *km_vformat(km_arena *arena, const char *format, va_list arguments)
{
    char first[256];
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(first, sizeof first, format, arguments);
    char *text = length < 0                   ? km_copy(arena, format)
                 : length < (int)sizeof first ? km_copy_n(arena, first, (size_t)length)
                                              : KM_NEW(arena, char, (size_t)length + 1);
    if (length >= (int)sizeof first)
        (void)vsnprintf(text, (size_t)length + 1, format, again);
    va_end(again);
    return text;
}

char *km_format(km_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = km_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

char *km_join(km_arena *arena, km_strings parts, const char *separator)
{
    size_t length = 1;
    KM_EACH(part, parts)
        length += strlen(*part) + strlen(separator);
    char *text = KM_NEW(arena, char, length), *end = text;
    KM_EACH(part, parts)
        end = stpcpy(stpcpy(end, part == parts.items ? "" : separator), *part);
    return text;
}

km_strings km_split(km_arena *arena, const char *text, const char *separators)
{
    km_strings parts = {0};
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        const size_t length = strcspn(text, separators);
        KM_APPEND(arena, parts, km_copy_n(arena, text, length));
        text += length;
    }
    return parts;
}

char *km_trim(km_arena *arena, const char *text, size_t length)
{
    for (; length && isspace((unsigned char)*text); length--)
        text++;
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    return km_copy_n(arena, text, length);
}

bool km_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool km_ends_with(const char *text, const char *suffix)
{
    const size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcasecmp(text + length - tail, suffix) == 0;
}

bool km_matches(const char *pattern, const char *text)
{
    return km_equal(pattern, text) || fnmatch(pattern, text, 0) == 0;
}

bool km_names_kernel(const char *pattern, const char *plugin, const char *kernel)
{
    char both[512];
    (void)snprintf(both, sizeof both, "%s/%s", plugin, kernel);
    return strchr(pattern, '/') ? km_matches(pattern, both)
                                : km_matches(pattern, plugin) || km_matches(pattern, kernel);
}

bool km_is_pattern(const char *text)
{
    return strpbrk(text, "*?[") != NULL;
}

bool km_is_name(const char *text)
{
    if (!text || !*text)
        return false;
    while (isalnum((unsigned char)*text) || (*text && strchr("_-.", *text)))
        text++;
    return !*text;
}

const char *km_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

km_strings km_strings_of(const char *const *list)
{
    km_strings strings = {(const char **)list, 0};
    while (list && list[strings.count])
        strings.count++;
    return strings;
}

bool km_contains(km_strings strings, const char *text)
{
    KM_EACH(string, strings)
        if (km_equal(*string, text))
            return true;
    return false;
}

void km_add_once(km_arena *arena, km_strings *strings, const char *text)
{
    if (!km_contains(*strings, text))
        KM_APPEND(arena, *strings, km_copy(arena, text));
}

int km_compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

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

/* The length of the UTF-8 character at `text`, or 0 if there is none. */
static size_t character_length(const unsigned char *text)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0x80)
        return 1;
    if (text[0] < 0xc0 || text[0] > 0xf4)
        return 0;
    const size_t length = 2U + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    uint32_t code = text[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    const bool surrogate = code >= 0xd800 && code < 0xe000;
    return code >= least[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

static char *escape(km_arena *arena, const char *text, bool controls)
{
    size_t plain = 0;
    while (text[plain] >= ' ' && text[plain] < 0x7f)
        plain++;
    if (!text[plain])
        return km_copy_n(arena, text, plain);
    char *escaped = km_alloc(strlen(text) + 1, 4), *end = escaped;
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        const size_t length = character_length(at);
        const bool control = *at < ' ' || *at == 0x7f || (*at == 0xc2 && at[1] < 0xa0);
        if (!length || (controls && control)) {
            end += sprintf(end, "\\x%02x", *at++);
        } else {
            end = mempcpy(end, at, length);
            at += length;
        }
    }
    char *copy = km_copy(arena, escaped);
    free(escaped);
    return copy;
}

char *km_valid_utf8(km_arena *arena, const char *text)
{
    return escape(arena, text, false);
}

char *km_printable(km_arena *arena, const char *text)
{
    return escape(arena, text, true);
}

size_t km_text_width(const char *text)
{
    size_t width = 0;
    for (; *text; text++)
        width += (*text & 0xc0) != 0x80;
    return width;
}

const char *km_without_password(km_arena *arena, const char *url)
{
    const char *host = strstr(url, "://");
    if (!host)
        return url;
    host += strlen("://");
    const char *sign = memrchr(host, '@', strcspn(host, "/ "));
    return km_format(arena, "%.*s%s", (int)(host - url), url,
                     km_without_password(arena, sign ? sign + 1 : host));
}
