/* Conveniences over Jansson. A missing member reads as "", 0 or empty. */
#pragma once

#include "base/memory.h"

#include <jansson.h>
#include <stdbool.h>

/* A string from any bytes; those that are not UTF-8 are written as \xNN. NULL gives "". */
json_t *km_json_text(const char *text);
json_t *km_json_strings(km_strings strings);
/* A string from which km_json_get_path() recovers every byte. */
json_t *km_json_path(const char *path);

void km_json_set(json_t *object, const char *key, json_t *value); /* takes the value */
void km_json_set_text(json_t *object, const char *key, const char *text);
/* Leaves out a number that is not finite. */
void km_json_set_number(json_t *object, const char *key, double number);
/* The member, which is made an empty object if there is none. */
json_t *km_json_child(json_t *object, const char *key);

const char *km_json_get(const json_t *object, const char *key);
double km_json_number(const json_t *object, const char *key, double otherwise);
km_strings km_json_get_strings(km_arena *arena, const json_t *object, const char *key);
const char *km_json_get_path(km_arena *arena, const json_t *object, const char *key);

/* For objects that serve as sets and indexes, whose keys may be any bytes. The first adds `key`,
 * and says whether it is new. The second numbers it among those that `numbers` has seen. */
bool km_json_mark(json_t *set, const char *key);
size_t km_number_of(json_t *numbers, const char *key);

/* A status and its sentence, as the members `status` and `reason`. */
void km_json_set_status(json_t *object, km_status status, const km_error *error);
km_status km_json_get_status(const json_t *object, km_error *error);

/* A km_write_fn. */
km_status km_json_write(FILE *file, const void *json, km_error *error);
/* One string, for output that is too large to build as a tree. */
void km_json_write_text(FILE *file, const char *text);
