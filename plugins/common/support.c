/* What all shipped plugins use. */
#include "support.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { LINE_BYTES = 64, HUGE_PAGE_BYTES = 2 << 20, WORTH_ASKING_BYTES = 32 << 20 };

const km_host *km_services;
const char *const km_both_precisions[] = {"f32", "f64", NULL};

int km_choice_number(const km_case *task, const char *name)
{
    const km_setting *setting = km_setting_named(task->settings, name);
    return setting ? (int)strtol(setting->text, NULL, 10) : 0;
}

void km_add_fact(km_inventory *inventory, km_fact_fn add, const char *key, const char *format, ...)
{
    char value[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    add(inventory, key, value);
}

void km_add_size_fact(km_inventory *inventory, const char *key, int64_t bytes)
{
    const int unit = bytes >= (int64_t)10 << 30 ? 3 : bytes >= 4 << 20 ? 2 : 1;
    if (bytes > 0)
        km_add_fact(inventory, inventory->add_device_fact, key, "%lld %ciB",
                    (long long)bytes >> 10 * unit, " KMG"[unit]);
}

void km_set_detail(km_setup *setup, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(setup->detail, sizeof setup->detail, format, arguments);
    va_end(arguments);
}

struct km_pool_block {
    struct km_pool_block *next;
    void *memory;
};

/* Large arrays start at different offsets into their pages, or they would all share cache sets. */
static void *allocate(uint64_t bytes, void **memory)
{
    static unsigned turn;
    if (bytes >= WORTH_ASKING_BYTES && bytes > km_services->memory_available())
        return NULL;
    if (bytes < HUGE_PAGE_BYTES / 4)
        return posix_memalign(memory, LINE_BYTES, KM_GREATER(bytes, 1)) == 0 ? *memory : NULL;
    const size_t offset =
        (size_t)(__atomic_fetch_add(&turn, 1, __ATOMIC_RELAXED) % 16) * 17 * LINE_BYTES;
    const size_t whole = (size_t)km_round_up((int64_t)(bytes + offset), HUGE_PAGE_BYTES);
    if (posix_memalign(memory, HUGE_PAGE_BYTES, whole) != 0)
        return NULL;
    (void)madvise(*memory, whole, MADV_HUGEPAGE);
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
        free(pool->blocks->memory);
        free(pool->blocks);
        pool->blocks = next;
    }
    *pool = (km_pool){0};
}
