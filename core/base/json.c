/* Conveniences over Jansson. */
#include "base/json.h"

#include "base/error.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

json_t *km_json_text(const char *text)
{
    json_t *string = json_string(text ? text : "");
    if (string)
        return string;
    km_arena arena = {0};
    string = json_string(km_valid_utf8(&arena, text));
    km_arena_free(&arena);
    return string;
}

json_t *km_json_strings(km_strings strings)
{
    json_t *array = json_array();
    KM_EACH(text, strings)
        json_array_append_new(array, km_json_text(*text));
    return array;
}

/* Each byte travels as the character with its number. */
json_t *km_json_path(const char *path)
{
    char *encoded = km_alloc(strlen(path) + 1, 2), *end = encoded;
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        if (*at >= 0x80)
            *end++ = (char)(0xc0 | *at >> 6);
        *end++ = (char)(*at & (*at >= 0x80 ? 0xbf : 0xff));
    }
    json_t *string = json_string(encoded);
    free(encoded);
    return string;
}

const char *km_json_get_path(km_arena *arena, const json_t *object, const char *key)
{
    const char *encoded = km_json_get(object, key);
    char *path = KM_NEW(arena, char, strlen(encoded) + 1), *end = path;
    for (const unsigned char *at = (const unsigned char *)encoded; *at; at += 1 + (*at >= 0x80))
        *end++ = (char)(*at >= 0x80 ? at[0] << 6 | (at[1] & 0x3f) : *at);
    return path;
}

void km_json_set(json_t *object, const char *key, json_t *value)
{
    json_t *name = km_json_text(key);
    json_object_set_new(object, json_string_value(name), value);
    json_decref(name);
}

void km_json_set_text(json_t *object, const char *key, const char *text)
{
    km_json_set(object, key, km_json_text(text));
}

void km_json_set_number(json_t *object, const char *key, double number)
{
    if (number == rint(number) && fabs(number) <= 0x1p53)
        km_json_set(object, key, json_integer((json_int_t)number));
    else if (isfinite(number))
        km_json_set(object, key, json_real(number));
}

json_t *km_json_child(json_t *object, const char *key)
{
    json_t *child = json_object_get(object, key);
    if (!child)
        km_json_set(object, key, child = json_object());
    return child;
}

const char *km_json_get(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double km_json_number(const json_t *object, const char *key, double otherwise)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

km_strings km_json_get_strings(km_arena *arena, const json_t *object, const char *key)
{
    km_strings strings = {0};
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach(json_object_get(object, key), index, item)
        if (json_is_string(item))
            KM_APPEND(arena, strings, km_copy(arena, json_string_value(item)));
    return strings;
}

bool km_json_mark(json_t *set, const char *key)
{
    return !json_object_get(set, key) && json_object_set_new_nocheck(set, key, json_true()) == 0;
}

size_t km_number_of(json_t *numbers, const char *key)
{
    if (!json_object_get(numbers, key))
        json_object_set_new_nocheck(numbers, key,
                                    json_integer((json_int_t)json_object_size(numbers)));
    return (size_t)json_integer_value(json_object_get(numbers, key));
}

void km_json_set_status(json_t *object, km_status status, const km_error *error)
{
    km_json_set_text(object, "status", km_status_name(status));
    if (status == KM_OK)
        return;
    km_error ended = *error;
    ended.message[sizeof ended.message - 1] = '\0';
    km_json_set_text(object, "reason",
                     *ended.message ? ended.message : "the plugin gave no reason");
}

km_status km_json_get_status(const json_t *object, km_error *error)
{
    km_status status = KM_ERROR;
    (void)km_status_from_name(km_json_get(object, "status"), &status);
    return KM_FAIL(error, status, "%s", km_json_get(object, "reason"));
}

km_status km_json_write(FILE *file, const void *json, km_error *error)
{
    /* A failed write shows when the file is flushed. */
    (void)error;
    (void)json_dumpf(json, file, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    (void)fputc('\n', file);
    return KM_OK;
}

void km_json_write_text(FILE *file, const char *text)
{
    size_t plain = 0;
    while (text[plain] >= ' ' && text[plain] <= '~' && text[plain] != '"' && text[plain] != '\\')
        plain++;
    if (text[plain]) {
        json_t *string = km_json_text(text);
        (void)json_dumpf(string, file, JSON_ENCODE_ANY);
        json_decref(string);
        return;
    }
    (void)putc_unlocked('"', file);
    (void)fwrite_unlocked(text, 1, plain, file);
    (void)putc_unlocked('"', file);
}
