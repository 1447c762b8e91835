/* Pools of host memory; support.h declares them. */
#include "platform.h"
#include "support.h"

enum { LINE_BYTES = 64, HUGE_PAGE_BYTES = 2 << 20 };
/* From this size on, a request is first checked against the memory that is left. */
enum { CHECKED_BYTES = 32 << 20 };

struct km_pool_block {
    struct km_pool_block *next;
    void *memory;
};

/* Returns the array, and in `memory` what to free. Large arrays start at different offsets into
 * their pages, or they would all compete for the same cache sets. */
static void *allocate(uint64_t bytes, void **memory)
{
    static unsigned turn;
    if (bytes >= CHECKED_BYTES && bytes > km_services->memory_available())
        return NULL;
    if (bytes < HUGE_PAGE_BYTES / 4)
        return *memory = km_platform_allocate(KM_GREATER(bytes, 1), LINE_BYTES);
    const size_t offset =
        (size_t)(__atomic_fetch_add(&turn, 1, __ATOMIC_RELAXED) % 16) * 17 * LINE_BYTES;
    const size_t whole = (size_t)km_round_up((int64_t)(bytes + offset), HUGE_PAGE_BYTES);
    *memory = km_platform_allocate(whole, HUGE_PAGE_BYTES);
    if (!*memory)
        return NULL;
    km_platform_prefer_huge_pages(*memory, whole);
    return (char *)*memory + offset;
}

void *km_pool_take(km_pool *pool, int64_t count, size_t size)
{
    const uint64_t bytes = (uint64_t)count * size;
    struct km_pool_block *block = calloc(1, sizeof *block);
    void *array = block ? allocate(bytes, &block->memory) : NULL;
    if (!array) {
        free(block);
        __atomic_store_n(&pool->refused_bytes, bytes + 1, __ATOMIC_RELAXED);
        return NULL;
    }
    block->next = __atomic_exchange_n(&pool->blocks, block, __ATOMIC_RELAXED);
    __atomic_fetch_add(&pool->bytes, bytes, __ATOMIC_RELAXED);
    return array;
}

km_status km_pool_status(const km_pool *pool, km_error *error)
{
    return pool->refused_bytes
               ? KM_FAIL(error, KM_OUT_OF_MEMORY, "the host has no memory for %.3g GB more",
                         (double)pool->refused_bytes / 1e9)
               : KM_OK;
}

void km_pool_free(km_pool *pool)
{
    while (pool->blocks) {
        struct km_pool_block *next = pool->blocks->next;
        km_platform_free(pool->blocks->memory);
        free(pool->blocks);
        pool->blocks = next;
    }
    *pool = (km_pool){0};
}
