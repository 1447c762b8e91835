/* Takes what is private out of what goes to a stranger. */
#include "repro/scrub.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>

static const char *own_home(void)
{
    const char *home = getenv("HOME");
    return home && strlen(home) > 1 ? home : "/root";
}

static bool is_path_character(char c)
{
    return isalnum((unsigned char)c) || (c && strchr("._-", c)) || (c & 0x80);
}

/* The length of the home folder that starts at `text`, or 0. The run may be another user's. */
static size_t home_length(const char *text)
{
    const char *const homes[] = {own_home(), "/root", NULL}, *const parents[] = {"/home/",
                                                                                 "/Users/", NULL};
    KM_EACH_LISTED(home, homes) {
        const size_t length = strlen(*home) - km_ends_with(*home, "/");
        if (strncmp(text, *home, length) == 0 && !is_path_character(text[length]))
            return length;
    }
    KM_EACH_LISTED(parent, parents)
        if (km_starts_with(text, *parent))
            return strlen(*parent) + strcspn(text + strlen(*parent), "/:;,'\" ");
    return 0;
}

const char *km_scrub_text(km_arena *arena, const char *text)
{
    text = km_without_password(arena, text);
    char *scrubbed = KM_NEW(arena, char, strlen(text) + 1), *end = scrubbed;
    for (size_t length = 0; *text; text += length ? length : 1) {
        length = home_length(text);
        *end++ = (char)(length ? '~' : *text);
    }
    return scrubbed;
}

json_t *km_scrub_json(const json_t *json)
{
    km_arena arena = {0};
    const char *key = NULL;
    const json_t *value = NULL;
    json_t *copy = json_is_object(json)  ? json_object()
                   : json_is_array(json) ? json_array()
                   : json_is_string(json)
                       ? km_json_text(km_scrub_text(&arena, json_string_value(json)))
                   : json ? json_deep_copy(json)
                          : json_null();
    json_object_foreach((json_t *)json, key, value)
        km_json_set(copy, km_scrub_text(&arena, key), km_scrub_json(value));
    for (size_t i = 0; i < json_array_size(json); i++)
        json_array_append_new(copy, km_scrub_json(json_array_get(json, i)));
    km_arena_free(&arena);
    return copy;
}

bool km_mentions_home(km_mapping file)
{
    const char *const starts[] = {own_home(), "/home/", "/Users/", NULL};
    KM_EACH_LISTED(start, starts)
        if (memmem(file.bytes, file.length, *start, strlen(*start)))
            return true;
    return false;
}
