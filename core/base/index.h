/* A set of strings that numbers them in the order of their arrival. */
#pragma once

#include "base/memory.h"

#include <stdbool.h>

/* Starts zeroed. It lives in an arena, with copies of its keys. */
typedef struct km_index {
    km_strings keys; /* by their numbers */
    struct km_index_slot *slots;
    size_t capacity;
} km_index;

#define KM_ABSENT SIZE_MAX

/* The key's number, or KM_ABSENT. */
size_t km_index_find(const km_index *index, const char *key);
bool km_index_has(const km_index *index, const char *key);
/* The key's number, after adding it if it is new. */
size_t km_index_number(km_arena *arena, km_index *index, const char *key);
/* Adds the key. True if it is new. */
bool km_index_add(km_arena *arena, km_index *index, const char *key);

/* Maps strings to numbers of the caller's. Starts zeroed. */
typedef struct km_lookup {
    km_index index;
    KM_LIST(size_t) values;
} km_lookup;

void km_lookup_set(km_arena *arena, km_lookup *lookup, const char *key, size_t value);
/* KM_ABSENT if it was never set. */
size_t km_lookup_get(const km_lookup *lookup, const char *key);
