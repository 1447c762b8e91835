/* Allocation: arenas and growing lists for bookkeeping, checked arrays for data. */
#pragma once

#include <kmeter/base.h>

#define KM_COUNT(array) (sizeof(array) / sizeof(array)[0])
#define KM_MIN(a, b) ((a) < (b) ? (a) : (b))
#define KM_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Returns `memory`, or ends the process if it is NULL. */
__attribute__((returns_nonnull)) void *km_or_die(void *memory);
/* Zeroed memory for small things. Ends the process if there is none. */
__attribute__((returns_nonnull)) void *km_alloc(size_t count, size_t size);
__attribute__((returns_nonnull)) void *km_realloc(void *memory, size_t bytes);

/* Uninitialised memory whose size depends on an input, or NULL. Freed with free(). */
void *km_alloc_array(uint64_t count, size_t size);

/* Fails with KM_OUT_OF_MEMORY if `what` needs more than the machine and our cgroup have left. */
km_status km_memory_check(double bytes, const char *what, km_error *error);

/* Owns many small allocations, which are freed together. Starts zeroed. */
typedef struct km_arena {
    struct km_arena_block *blocks;
} km_arena;

__attribute__((returns_nonnull)) void *km_arena_alloc(km_arena *arena, size_t count, size_t size);
void km_arena_free(km_arena *arena);

#define KM_NEW(arena, type, count) ((type *)km_arena_alloc(arena, count, sizeof(type)))

/* A list in an arena. Starts zeroed. Growing moves its items. A zeroed item always follows the
 * last, so a list of pointers is also a list in the plugin interface's sense. */
#define KM_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
    }
typedef KM_LIST(const char *) km_strings;
typedef KM_LIST(double) km_numbers;

__attribute__((returns_nonnull)) void *km_list_grow(km_arena *arena, void *items, size_t count,
                                                    size_t size);

/* The items of an empty list that can be filled by hand, up to `count`. */
__attribute__((returns_nonnull)) void *km_list_reserve(km_arena *arena, size_t count, size_t size);

/* Appends a zeroed item and gives its address. */
#define KM_PUSH(arena, list)                                                                       \
    ((list).items =                                                                                \
         km_list_grow(arena, (list).items, (list).count, sizeof(__typeof__(*(list).items))),       \
     &(list).items[(list).count++])

/* Appends a value, which may itself be computed from the arena or the list. */
#define KM_APPEND(arena, list, ...)                                                                \
    do {                                                                                           \
        __typeof__(*(list).items) km_appended = __VA_ARGS__;                                       \
        *KM_PUSH(arena, list) = km_appended;                                                       \
    } while (0)

/* Visits the address of each item. */
#define KM_EACH(item, list)                                                                        \
    for (__typeof__(*(list).items) *item = (list).items;                                           \
         (list).count && item < (list).items + (list).count; item++)

/* Visits the address of each pointer in a list that ends in NULL. */
#define KM_EACH_LISTED(item, list) for (__typeof__(*(list)) *item = (list); item && *item; item++)

#define KM_SORT(list, compare)                                                                     \
    km_sort((list).items, (list).count, sizeof(__typeof__(*(list).items)), compare)

/* qsort, for any count. */
void km_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
#define KM_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
int km_compare_doubles(const void *a, const void *b);
