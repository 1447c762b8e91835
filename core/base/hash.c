/* Content hashes. */
#include "base/hash.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <xxhash.h>

km_hasher *km_hasher_new(void)
{
    XXH3_state_t *state = XXH3_createState();
    if (XXH3_128bits_reset(state) != XXH_OK)
        abort();
    return (km_hasher *)state;
}

void km_hasher_add(km_hasher *hasher, const void *bytes, size_t length)
{
    (void)XXH3_128bits_update((XXH3_state_t *)hasher, bytes, length);
}

const char *km_hasher_finish(km_hasher *hasher, km_arena *arena)
{
    const XXH128_hash_t hash = XXH3_128bits_digest((XXH3_state_t *)hasher);
    (void)XXH3_freeState((XXH3_state_t *)hasher);
    return km_format(arena, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}

uint64_t km_hash_text(const char *text)
{
    return XXH3_64bits(text, strlen(text));
}
