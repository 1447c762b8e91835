/* Allocation: arenas and growing lists for bookkeeping, checked arrays for data. */
#include "base/memory.h"

#include "os/memory.h"

#include <stdalign.h>
#include <stdlib.h>

enum { BLOCK_BYTES = 64 << 10 };

struct km_arena_block {
    struct km_arena_block *next;
    size_t used, capacity;
    alignas(max_align_t) char bytes[];
};

void *km_or_die(void *memory)
{
    if (!memory) {
        (void)fputs("kmeter: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *km_alloc(size_t count, size_t size)
{
    return km_or_die(calloc(KM_MAX(count, 1), KM_MAX(size, 1)));
}

void *km_realloc(void *memory, size_t bytes)
{
    return km_or_die(realloc(memory, KM_MAX(bytes, 1)));
}

void *km_alloc_array(uint64_t count, size_t size)
{
    size_t bytes = 0;
    return __builtin_mul_overflow(count, size, &bytes) ? NULL : km_os_allocate(bytes);
}

km_status km_memory_check(double bytes, const char *what, km_error *error)
{
    const double least_checked_bytes = 16e6;
    if (bytes < least_checked_bytes)
        return KM_OK;
    const double available = (double)km_memory_available();
    if (bytes <= available)
        return KM_OK;
    return KM_FAIL(error, KM_OUT_OF_MEMORY, "%s needs %.3g GB of memory, and %.3g GB is available",
                   what, bytes / 1e9, available / 1e9);
}

void *km_arena_alloc(km_arena *arena, size_t count, size_t size)
{
    const size_t bytes = (count * size + alignof(max_align_t) - 1) & -alignof(max_align_t);
    struct km_arena_block *block = arena->blocks;
    if (!block || block->capacity - block->used < bytes) {
        const size_t capacity = KM_MAX(bytes, (size_t)BLOCK_BYTES);
        block = km_alloc(1, sizeof *block + capacity);
        km_os_prefer_huge_pages(block->bytes, capacity);
        block->next = arena->blocks;
        block->capacity = capacity;
        arena->blocks = block;
    }
    block->used += bytes;
    return block->bytes + block->used - bytes;
}

void km_arena_free(km_arena *arena)
{
    while (arena->blocks) {
        struct km_arena_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}

/* The capacity follows from the count: the power of two above it. */
void *km_list_grow(km_arena *arena, void *items, size_t count, size_t size)
{
    if (items && (count & (count + 1)) != 0)
        return items;
    void *grown = km_arena_alloc(arena, 2 * (count + 1), size);
    if (items)
        memcpy(grown, items, count * size);
    return grown;
}

void *km_list_reserve(km_arena *arena, size_t count, size_t size)
{
    size_t capacity = 1;
    while (capacity <= count)
        capacity *= 2;
    return km_arena_alloc(arena, capacity, size);
}

void km_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, size, compare);
}

int km_compare_doubles(const void *a, const void *b)
{
    return KM_COMPARE(*(const double *)a, *(const double *)b);
}
