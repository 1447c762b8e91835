/* The base of the kit: the core's services, shorthands for descriptors, and pools of host memory.
 */
#pragma once

#include "initializers.h"

#include <kmeter/plugin.h>
#include <kmeter/precision.h>
#include <stdbool.h>
#include <stdlib.h>

KM_BEGIN_C

#define KM_LESSER(a, b) ((a) < (b) ? (a) : (b))
#define KM_GREATER(a, b) ((a) > (b) ? (a) : (b))

static inline int64_t km_divide_up(int64_t count, int64_t size)
{
    return (count + size - 1) / size;
}

static inline int64_t km_round_up(int64_t count, int64_t size)
{
    return km_divide_up(count, size) * size;
}

/* The core's services. They are set before kmeter_plugin() is called. */
extern const km_host *km_services;
/* For km_kernel.precisions: f32 and f64. */
extern const char *const km_both_precisions[];

/* The same, with the complex ones; with the half ones; and with both. */
extern const char *const km_complex_precisions[], *const km_half_precisions[],
                                                      *const km_all_precisions[];

/* For callers that give only a value's size: `preferred` if it has that size, or else the first
 * real precision that has, or NULL. `preferred` may be NULL. */
const km_precision *km_precision_of_size(const km_precision *preferred, uint32_t bytes);

/* Whether computing in this precision takes C's double. */
static inline bool km_needs_double(const km_precision *precision)
{
    return precision && precision->roundoff < FLT_EPSILON / 2;
}

/* Lists that end in NULL. */
#define KM_WORDS(...) KM_LASTING_ARRAY(km_word_pointer, __VA_ARGS__, NULL)
#define KM_OPTIONS(...) KM_LASTING_ARRAY(km_option_pointer, __VA_ARGS__, NULL)
#define KM_KERNELS(...) KM_LASTING_ARRAY(km_kernel_pointer, __VA_ARGS__, NULL)
/* Initializers of a km_option. The last arguments are the values that `kmeter plugin check` tries,
 * or NULL for the default alone. */
#define KM_INTEGER_OPTION(name, fallback, least, most, help, ...)                                  \
    {                                                                                              \
        sizeof(km_option), KM_INTEGER, name, help, fallback, least, most, NULL,                    \
            KM_WORDS(__VA_ARGS__)                                                                  \
    }
#define KM_CHOICE_OPTION(name, fallback, choices, help, ...)                                       \
    {                                                                                              \
        sizeof(km_option), KM_CHOICE, name, help, fallback, 0, 0, choices, KM_WORDS(__VA_ARGS__)   \
    }

/* Defines kmeter_plugin() from the members of a km_plugin. */
#define KM_DEFINE_PLUGIN(...) KM_DEFINE_PLUGIN_WITH((__VA_ARGS__), .flags = KM_FLAGS)
#define KM_DEFINE_PLUGIN_WITH(given, ...)                                                          \
    static const km_plugin descriptor =                                                            \
        KM_MERGED(km_plugin, given, .size = sizeof(km_plugin), .abi_major = KM_ABI_MAJOR,          \
                  .abi_minor = KM_ABI_MINOR, .compiler = KM_COMPILER, __VA_ARGS__);                \
    const km_plugin *kmeter_plugin(const km_host *host)                                            \
    {                                                                                              \
        km_services = host;                                                                        \
        return &descriptor;                                                                        \
    }

/* An integer option's value, or the index of a choice. */
static inline int km_option_of(const km_case *task, const char *name)
{
    return (int)km_number(task->settings, name);
}

/* These two ask what the case is, and cope with a core before ABI 1.2. */
static inline bool km_is_cold(const km_case *task)
{
    return KM_HAS(km_case, task, cache) && task->cache && strcmp(task->cache, "cold") == 0;
}

static inline bool km_wants_graph(const km_case *task)
{
    return KM_HAS(km_case, task, dispatch) && task->dispatch &&
           strcmp(task->dispatch, "graph") == 0;
}

/* The value of a choice whose words are numbers, such as "8". Any other word gives 0. */
int km_choice_number(const km_case *task, const char *name);

typedef void (*km_fact_fn)(km_inventory *self, const char *key, const char *value);
/* Formats a fact. `add` is the inventory's add_fact or add_device_fact. */
KM_PRINTF(4)
void km_add_fact(km_inventory *inventory, km_fact_fn add, const char *key, const char *format, ...);
/* A fact of the device added last, such as "50 MiB". */
void km_add_size_fact(km_inventory *inventory, const char *key, int64_t bytes);
/* Formats the case's `detail` column. */
KM_PRINTF(2) void km_set_detail(km_setup *setup, const char *format, ...);

/* Adds to the set-up's time for uploads and for tuning, if the core asks for those. */
void km_add_setup_times(km_setup *setup, uint64_t upload_ns, uint64_t tuning_ns);

/* Allocates a zeroed struct for `pointer` and setup->state, or returns from the calling function.
 */
#define KM_NEW_STATE(pointer, setup, error)                                                        \
    do {                                                                                           \
        if (!((setup)->state = (pointer) = KM_AS_TYPE_OF(pointer, calloc(1, sizeof *(pointer)))))  \
            return KM_FAIL(error, KM_OUT_OF_MEMORY, "the host has no memory left");                \
    } while (0)

/* Owns arrays that are freed together. Starts zeroed; threads may share it. */
typedef struct km_pool {
    struct km_pool_block *blocks;
    uint64_t bytes;
    uint64_t refused_bytes; /* of a request that failed */
} km_pool;

/* Untouched memory, aligned to 64 bytes and on huge pages if large; or NULL. */
void *km_pool_take(km_pool *pool, int64_t count, size_t size);
/* KM_OUT_OF_MEMORY if any request has failed. */
km_status km_pool_status(const km_pool *pool, km_error *error);
void km_pool_free(km_pool *pool);

/* Points `array` at `count` items, or returns from the calling function. */
#define KM_TAKE_SIZED(pool, array, count, size, error)                                             \
    do {                                                                                           \
        if (!((array) = KM_AS_TYPE_OF(array, km_pool_take(pool, count, size))))                    \
            return (void)km_pool_status(pool, error), KM_OUT_OF_MEMORY;                            \
    } while (0)
#define KM_TAKE(pool, array, count, error) KM_TAKE_SIZED(pool, array, count, sizeof *(array), error)

KM_END_C
