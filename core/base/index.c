/* A set of numbered strings, as a hash table with linear probing. */
#include "base/index.h"

#include "base/hash.h"
#include "base/text.h"

struct km_index_slot {
    uint32_t hash, place; /* the key's number plus one; 0 in a free slot */
};

/* The slot that has the key, or else the free one where it belongs. */
static struct km_index_slot *slot_for(const km_index *index, uint32_t hash, const char *key)
{
    for (size_t at = hash;; at++) {
        struct km_index_slot *slot = &index->slots[at & (index->capacity - 1)];
        if (!slot->place ||
            (slot->hash == hash && km_equal(index->keys.items[slot->place - 1], key)))
            return slot;
    }
}

static void grow(km_arena *arena, km_index *index)
{
    const km_index old = *index;
    index->capacity = KM_MAX(2 * old.capacity, 16);
    index->slots = KM_NEW(arena, struct km_index_slot, index->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].place)
            *slot_for(index, old.slots[i].hash, old.keys.items[old.slots[i].place - 1]) =
                old.slots[i];
}

size_t km_index_find(const km_index *index, const char *key)
{
    const uint32_t place =
        index->capacity ? slot_for(index, (uint32_t)km_hash_text(key), key)->place : 0;
    return place ? place - 1 : KM_ABSENT;
}

bool km_index_has(const km_index *index, const char *key)
{
    return km_index_find(index, key) != KM_ABSENT;
}

size_t km_index_number(km_arena *arena, km_index *index, const char *key)
{
    const uint32_t hash = (uint32_t)km_hash_text(key);
    if (2 * index->keys.count >= index->capacity)
        grow(arena, index);
    struct km_index_slot *slot = slot_for(index, hash, key);
    if (!slot->place) {
        KM_APPEND(arena, index->keys, km_copy(arena, key));
        *slot = (struct km_index_slot){hash, (uint32_t)index->keys.count};
    }
    return slot->place - 1;
}

bool km_index_add(km_arena *arena, km_index *index, const char *key)
{
    const size_t before = index->keys.count;
    return km_index_number(arena, index, key) == before;
}

void km_lookup_set(km_arena *arena, km_lookup *lookup, const char *key, size_t value)
{
    const size_t number = km_index_number(arena, &lookup->index, key);
    if (number == lookup->values.count)
        KM_APPEND(arena, lookup->values, value);
    lookup->values.items[number] = value;
}

size_t km_lookup_get(const km_lookup *lookup, const char *key)
{
    const size_t number = km_index_find(&lookup->index, key);
    return number == KM_ABSENT ? KM_ABSENT : lookup->values.items[number];
}
