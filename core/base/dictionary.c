/* A few named texts. */
#include "base/dictionary.h"

#include "base/text.h"

static km_entry *entry_named(km_dictionary dictionary, const char *name)
{
    KM_EACH(entry, dictionary)
        if (km_equal(entry->name, name))
            return entry;
    return NULL;
}

const char *km_dictionary_find(km_dictionary dictionary, const char *name)
{
    const km_entry *entry = entry_named(dictionary, name);
    return entry ? entry->value : NULL;
}

const char *km_dictionary_get(km_dictionary dictionary, const char *name)
{
    return km_or_empty(km_dictionary_find(dictionary, name));
}

void km_dictionary_set(km_arena *arena, km_dictionary *dictionary, const char *name,
                       const char *value)
{
    km_entry *entry = entry_named(*dictionary, km_or_empty(name));
    if (!entry)
        entry = KM_PUSH(arena, *dictionary);
    *entry = (km_entry){km_copy(arena, km_or_empty(name)), km_copy(arena, km_or_empty(value))};
}

void km_dictionary_remove(km_dictionary *dictionary, const char *name)
{
    km_entry *entry = entry_named(*dictionary, name);
    if (entry)
        memmove(entry, entry + 1,
                (size_t)(dictionary->items + --dictionary->count - entry) * sizeof *entry);
}

void km_dictionary_add_missing(km_arena *arena, km_dictionary *dictionary, km_dictionary other)
{
    KM_EACH(entry, other)
        if (!entry_named(*dictionary, entry->name))
            km_dictionary_set(arena, dictionary, entry->name, entry->value);
}
