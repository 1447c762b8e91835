/* Scratch files, and files mapped into memory. */
#include "base/mapping.h"

#include "base/error.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *scratch_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

static bool has_failed;

bool km_scratch_has_failed(void)
{
    return has_failed;
}

static km_status scratch_failure(int cause, km_error *error)
{
    has_failed = true;
    return KM_FAIL(error, KM_ERROR, "cannot write a scratch file in '%s': %s; TMPDIR moves it",
                   scratch_folder(), strerror(cause));
}

km_status km_scratch_open(int *descriptor, km_error *error)
{
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/kmeter-XXXXXX", scratch_folder());
    *descriptor = mkostemp(path, O_CLOEXEC);
    if (*descriptor < 0)
        return scratch_failure(errno, error);
    (void)unlink(path);
    return KM_OK;
}

km_status km_scratch_folder(km_arena *arena, const char **folder, km_error *error)
{
    *folder = mkdtemp(km_format(arena, "%s/kmeter-XXXXXX", scratch_folder()));
    return *folder ? KM_OK : scratch_failure(errno, error);
}

void km_scratch_close(int descriptor)
{
    if (descriptor >= 0)
        (void)close(descriptor);
}

km_status km_scratch_extend(int descriptor, uint64_t offset, uint64_t bytes, void **memory,
                            km_error *error)
{
    /* Reserving first turns a full disk into an error here, not a SIGBUS later. */
    const int cause = posix_fallocate(descriptor, (off_t)offset, (off_t)bytes);
    if (cause)
        return scratch_failure(cause, error);
    *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, (off_t)offset);
    return *memory == MAP_FAILED ? scratch_failure(errno, error) : KM_OK;
}

km_status km_map(int descriptor, km_mapping *mapping, km_error *error)
{
    struct stat info;
    *mapping = (km_mapping){.bytes = ""};
    if (fstat(descriptor, &info) != 0 || !S_ISREG(info.st_mode))
        return KM_FAIL(error, KM_ERROR, "not a regular file");
    if (info.st_size == 0)
        return KM_OK;
    const void *bytes = mmap(NULL, (size_t)info.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (bytes == MAP_FAILED)
        return KM_FAIL(error, KM_ERROR, "cannot map the file: %s", strerror(errno));
    *mapping = (km_mapping){bytes, (size_t)info.st_size};
    return KM_OK;
}

km_status km_map_path(const char *path, km_mapping *mapping, km_error *error)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return KM_FAIL_ERRNO(error, "read", path);
    const km_status status = km_map(descriptor, mapping, error);
    (void)close(descriptor);
    return km_at(path, status, error);
}

bool km_map_writable(km_mapping mapping)
{
    return mprotect((void *)mapping.bytes, mapping.length, PROT_READ | PROT_WRITE) == 0;
}

void km_unmap(km_mapping *mapping)
{
    if (mapping->length)
        (void)munmap((void *)mapping->bytes, mapping->length);
    *mapping = (km_mapping){0};
}
