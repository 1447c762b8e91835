/* Large allocations, and how much memory is left, on Linux. */
#include "os/memory.h"

#include "os/linux/proc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>

enum { HUGE_PAGE_BYTES = 2 << 20, LARGE_BYTES = 4 * HUGE_PAGE_BYTES };

void km_os_prefer_huge_pages(void *memory, size_t bytes)
{
    const size_t skipped = -(uintptr_t)memory & (HUGE_PAGE_BYTES - 1);
    if (bytes >= LARGE_BYTES)
        (void)madvise((char *)memory + skipped, bytes - skipped, MADV_HUGEPAGE);
}

void *km_os_allocate(size_t bytes)
{
    void *memory = NULL;
    if (bytes < LARGE_BYTES)
        return malloc(MAX(bytes, 1));
    if (posix_memalign(&memory, HUGE_PAGE_BYTES, bytes) != 0)
        return NULL;
    km_os_prefer_huge_pages(memory, bytes);
    return memory;
}

/* The number after `key` in a folder's file, or `otherwise`. */
static uint64_t read_number(const char *folder, const char *file, const char *key,
                            uint64_t otherwise)
{
    char path[2 * KM_PROC_TEXT_BYTES], line[KM_PROC_TEXT_BYTES], *end = NULL;
    (void)snprintf(path, sizeof path, "%s/%s", folder, file);
    const char *text = km_proc_field(path, key, line);
    const uint64_t number = strtoull(text, &end, 10);
    return end == text ? otherwise : number;
}

/* Versions 2 and 1. `marker` comes before our group's path in /proc/self/cgroup. */
static const struct hierarchy {
    const char *marker, *root, *limit_file, *resident_key;
} hierarchies[] = {
    {"0::", "/sys/fs/cgroup", "memory.max", "anon "},
    {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss "},
};

/* The least that our group or any above it has left. File pages can be reclaimed, so they count as
 * free. */
static uint64_t left_in_groups(const struct hierarchy *hierarchy, const char *group)
{
    char folder[KM_PROC_TEXT_BYTES];
    uint64_t left = UINT64_MAX;
    (void)snprintf(folder, sizeof folder, "%s%.*s/", hierarchy->root, (int)strcspn(group, "\n"),
                   group);
    for (char *slash; (slash = strrchr(folder + strlen(hierarchy->root), '/'));) {
        *slash = '\0';
        const uint64_t limit = read_number(folder, hierarchy->limit_file, "", UINT64_MAX);
        const uint64_t used = read_number(folder, "memory.stat", hierarchy->resident_key, 0);
        left = MIN(left, limit > used ? limit - used : 0);
    }
    return left;
}

uint64_t km_memory_available(void)
{
    uint64_t left = read_number("/proc", "meminfo", "MemAvailable", UINT64_MAX >> 10) << 10;
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (!groups)
        return left;
    for (char line[KM_PROC_TEXT_BYTES]; fgets(line, sizeof line, groups);)
        for (size_t i = 0; i < sizeof hierarchies / sizeof *hierarchies; i++) {
            const char *marker = strstr(line, hierarchies[i].marker);
            const uint64_t in_groups =
                marker ? left_in_groups(&hierarchies[i], marker + strlen(hierarchies[i].marker))
                       : UINT64_MAX;
            left = MIN(left, in_groups);
        }
    (void)fclose(groups);
    return left;
}
