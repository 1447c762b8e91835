/* Content hashes. */
#include "base/hash.h"

#include "base/parallel.h"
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

enum { BLOCK_BYTES = 4 << 20 };

struct blocks {
    const char *bytes;
    XXH128_canonical_t *hashes;
};

static void hash_block(void *context, int64_t begin, int64_t end)
{
    const struct blocks *blocks = context;
    XXH128_canonicalFromHash(&blocks->hashes[begin / BLOCK_BYTES],
                             XXH3_128bits(blocks->bytes + begin, (size_t)(end - begin)));
}

const char *km_hash_blocks(km_arena *arena, const void *bytes, size_t length)
{
    const size_t count = length / BLOCK_BYTES + 1;
    struct blocks blocks = {bytes, KM_NEW(arena, XXH128_canonical_t, count)};
    km_parallel_for((int64_t)length, BLOCK_BYTES, hash_block, &blocks);
    km_hasher *hasher = km_hasher_new();
    km_hasher_add(hasher, blocks.hashes, count * sizeof *blocks.hashes);
    return km_hasher_finish(hasher, arena);
}
