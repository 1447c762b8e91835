/* How much memory this process may still take, by the machine's count and by its cgroups'. */
#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>

/* The number after `key` in a file, or `otherwise`. */
static uint64_t number_in(km_arena *arena, const char *path, const char *key, uint64_t otherwise)
{
    const char *text = km_file_field(arena, path, key);
    char *end = NULL;
    const uint64_t number = strtoull(text, &end, 10);
    return end == text ? otherwise : number;
}

static const struct hierarchy {
    const char *line, *root, *limit, *resident;
} hierarchies[] = {
    {"0::", "/sys/fs/cgroup", "memory.max", "anon "},
    {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss "},
};

/* The least that any cgroup above us has left. File pages can be reclaimed, so they count as free.
 */
static uint64_t left_in(km_arena *arena, const struct hierarchy *kind)
{
    const char *line = strstr(km_file_text(arena, "/proc/self/cgroup"), kind->line);
    if (!line)
        return UINT64_MAX;
    line += strlen(kind->line);
    uint64_t left = UINT64_MAX;
    for (char *group = km_copy_n(arena, line, strcspn(line, "\n"));;) {
        const char *folder = km_format(arena, "%s%s", kind->root, group);
        const uint64_t limit =
            number_in(arena, km_path(arena, folder, kind->limit), "", UINT64_MAX);
        const uint64_t used =
            number_in(arena, km_path(arena, folder, "memory.stat"), kind->resident, 0);
        left = KM_MIN(left, limit > used ? limit - used : 0);
        char *slash = strrchr(group, '/');
        if (!slash)
            return left;
        *slash = '\0';
    }
}

uint64_t km_memory_available(void)
{
    km_arena arena = {0};
    uint64_t left = number_in(&arena, "/proc/meminfo", "MemAvailable:", UINT64_MAX >> 10) << 10;
    for (size_t i = 0; i < KM_COUNT(hierarchies); i++) {
        const uint64_t in_group = left_in(&arena, &hierarchies[i]);
        left = KM_MIN(left, in_group);
    }
    km_arena_free(&arena);
    return left;
}

km_status km_memory_check(double bytes, const char *what, km_error *error)
{
    const double not_worth_asking = 16e6;
    if (bytes < not_worth_asking)
        return KM_OK;
    const double available = (double)km_memory_available();
    if (bytes <= available)
        return KM_OK;
    return KM_FAIL(error, KM_OUT_OF_MEMORY, "%s needs %.3g GB of memory, and %.3g GB is available",
                   what, bytes / 1e9, available / 1e9);
}
