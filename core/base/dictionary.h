/* A few named texts, in the order in which they were first set. */
#pragma once

#include "base/memory.h"

typedef struct km_entry {
    const char *name, *value;
} km_entry;

typedef KM_LIST(km_entry) km_dictionary;

/* NULL if there is no such entry. */
const char *km_dictionary_find(km_dictionary dictionary, const char *name);
/* "" if there is none. */
const char *km_dictionary_get(km_dictionary dictionary, const char *name);
/* Copies both texts. NULL counts as "". */
void km_dictionary_set(km_arena *arena, km_dictionary *dictionary, const char *name,
                       const char *value);
void km_dictionary_remove(km_dictionary *dictionary, const char *name);
/* Copies the entries of `other` whose names are new. */
void km_dictionary_add_missing(km_arena *arena, km_dictionary *dictionary, km_dictionary other);
