/* A file that grows by whole pieces, and a lock for the folder that it is in. */
#include "base/append.h"

#include "base/error.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

km_status km_append(km_appender *appender, const char *bytes, size_t length, km_error *error)
{
    if (!appender->file) {
        if (!(appender->file = fopen(appender->path, "ae")))
            return KM_FAIL_ERRNO(error, "write", appender->path);
        appender->length = km_file_bytes(appender->path);
    }
    for (size_t done = 0; done < length;) {
        const ssize_t written = write(fileno(appender->file), bytes + done, length - done);
        if (written < 0) {
            km_explain_errno(error, "write", appender->path);
            (void)!ftruncate(fileno(appender->file), (off_t)appender->length);
            return KM_ERROR;
        }
        done += (size_t)written;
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
    return truncate(path, (off_t)length) == 0 ? KM_OK : KM_FAIL_ERRNO(error, "write", path);
}

static bool is_still_there(FILE *file, const char *path)
{
    struct stat opened, named;
    return fstat(fileno(file), &opened) == 0 && stat(path, &named) == 0 &&
           opened.st_ino == named.st_ino;
}

/* A record lock is not inherited by a child, and works over NFS. Its last holder may have removed
 * the file between our opening and our locking it. */
km_status km_lock_take(km_lock *lock, const char *path, km_error *error)
{
    for (;;) {
        FILE *file = fopen(path, "ae");
        if (!file)
            return KM_FAIL_ERRNO(error, "write", path);
        const bool held = fcntl(fileno(file), F_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0 &&
                          (errno == EAGAIN || errno == EACCES);
        if (!held && is_still_there(file, path)) {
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
        (void)unlink(lock->path);
        (void)fclose(lock->file);
    }
    *lock = (km_lock){0};
}
