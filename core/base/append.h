/* A file that grows by whole pieces, and a lock for the folder that it is in. */
#pragma once

#include <kmeter/base.h>

/* Starts zeroed, but for the path. The file is opened, or created, by the first piece. */
typedef struct km_appender {
    const char *path;
    FILE *file;
    uint64_t length;
} km_appender;

/* A piece that cannot be written whole is taken back. One that a kill cuts short stays. */
km_status km_append(km_appender *appender, const char *bytes, size_t length, km_error *error);
/* Waits for the disk. */
km_status km_appender_sync(km_appender *appender, km_error *error);
void km_appender_close(km_appender *appender);
km_status km_truncate(const char *path, uint64_t length, km_error *error);

/* Held until it is released or its process ends. Starts zeroed. */
typedef struct km_lock {
    const char *path;
    FILE *file;
} km_lock;

/* Gives KM_UNAVAILABLE if another process holds it. A file system without locks always grants it.
 */
km_status km_lock_take(km_lock *lock, const char *path, km_error *error);
void km_lock_release(km_lock *lock);
