/* The folder in which kmeter keeps what it can make again. */
#include "base/cache.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

const char *km_cache_folder(km_arena *arena)
{
    if (variable("KMETER_CACHE"))
        return km_path(arena, ".", variable("KMETER_CACHE"));
    if (variable("XDG_CACHE_HOME"))
        return km_path(arena, variable("XDG_CACHE_HOME"), "kmeter");
    return km_path(arena, variable("HOME") ? variable("HOME") : ".", ".cache/kmeter");
}

const char *km_cache_path(km_arena *arena, const char *part, const char *name)
{
    return km_format(arena, "%s/%s/%s", km_cache_folder(arena), part, name);
}

km_status km_cache_visit(const char *part, bool clear, km_usage *usage, km_error *error)
{
    km_arena arena = {0};
    char *roots[] = {km_format(&arena, "%s/%s", km_cache_folder(&arena), part), NULL};
    FTS *walk = km_is_folder(roots[0]) ? fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, NULL) : NULL;
    km_status status = KM_OK;
    for (const FTSENT *entry; walk && status == KM_OK && (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_F) {
            usage->files++;
            usage->bytes += (uint64_t)entry->fts_statp->st_size;
        }
        if (clear && entry->fts_info != FTS_D && remove(entry->fts_path) != 0 && errno != ENOENT)
            status = KM_FAIL_ERRNO(error, "remove", entry->fts_path);
    }
    if (walk)
        (void)fts_close(walk);
    km_arena_free(&arena);
    return status;
}

bool km_has_room(const char *folder, uint64_t bytes)
{
    struct statvfs disk;
    return statvfs(folder, &disk) != 0 || bytes < (uint64_t)disk.f_bavail * disk.f_frsize / 2;
}

/* A second write within one tick of the file system's clock would leave the times as they are. */
const char *km_file_stamp(km_arena *arena, const char *path)
{
    struct stat info;
    struct timespec now;
    if (stat(path, &info) != 0 || clock_gettime(CLOCK_REALTIME, &now) != 0)
        return NULL;
    const double age_s = (double)(now.tv_sec - info.st_ctim.tv_sec) +
                         1e-9 * (double)(now.tv_nsec - info.st_ctim.tv_nsec);
    if (age_s < (info.st_ctim.tv_nsec ? 0.05 : 3))
        return NULL;
    return km_format(arena, "%s %llu %lld %lld.%ld %lld.%ld", km_path_real(arena, path),
                     (unsigned long long)info.st_ino, (long long)info.st_size,
                     (long long)info.st_mtim.tv_sec, info.st_mtim.tv_nsec,
                     (long long)info.st_ctim.tv_sec, info.st_ctim.tv_nsec);
}
