/* A file that grows by whole pieces, and a lock for the folder that it is in. */
#include "base/append.h"

#include "base/error.h"
#include "base/file.h"
#include "os/files.h"

km_status km_append(km_appender *appender, const char *bytes, size_t length, km_error *error)
{
    if (!appender->file) {
        if (!(appender->file = fopen(appender->path, "ae")))
            return KM_FAIL_ERRNO(error, "write", appender->path);
        appender->length = km_file_bytes(appender->path);
    }
    if (!km_os_write(appender->file, bytes, length)) {
        km_explain_errno(error, "write", appender->path);
        (void)km_os_truncate(appender->path, appender->length);
        return KM_ERROR;
    }
    appender->length += length;
    return KM_OK;
}

km_status km_appender_sync(km_appender *appender, km_error *error)
{
    return appender->file ? km_file_sync(appender->file, appender->path, error) : KM_OK;
}

void km_appender_close(km_appender *appender)
{
    if (appender->file)
        (void)fclose(appender->file);
    appender->file = NULL;
}

km_status km_truncate(const char *path, uint64_t length, km_error *error)
{
    return km_os_truncate(path, length) ? KM_OK : KM_FAIL_ERRNO(error, "write", path);
}

/* The lock's last holder may have removed the file between our opening and our locking it. */
km_status km_lock_take(km_lock *lock, const char *path, km_error *error)
{
    for (;;) {
        FILE *file = fopen(path, "ae");
        if (!file)
            return KM_FAIL_ERRNO(error, "write", path);
        const bool held = !km_os_try_lock(file);
        if (!held && km_os_is_at(file, path)) {
            *lock = (km_lock){path, file};
            return KM_OK;
        }
        (void)fclose(file);
        if (held)
            return KM_FAIL(error, KM_UNAVAILABLE, "another process holds '%s'", path);
    }
}

void km_lock_release(km_lock *lock)
{
    if (lock->file) {
        (void)remove(lock->path);
        (void)fclose(lock->file);
    }
    *lock = (km_lock){0};
}
