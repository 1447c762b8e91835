/* Content hashes (XXH3, whose values never change). */
#pragma once

#include "base/memory.h"

typedef struct km_hasher km_hasher;

km_hasher *km_hasher_new(void);
void km_hasher_add(km_hasher *hasher, const void *bytes, size_t length);
/* Frees the hasher, and gives 128 bits as 32 hexadecimal digits. */
const char *km_hasher_finish(km_hasher *hasher, km_arena *arena);

uint64_t km_hash_text(const char *text);
/* 128 bits of the hashes of blocks, which threads work out side by side. */
const char *km_hash_blocks(km_arena *arena, const void *bytes, size_t length);
