/* Paths, folders and whole files. */
#include "base/file.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"

#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

const char *km_path(km_arena *arena, const char *folder, const char *name)
{
    const char *home = getenv("HOME");
    if (home && (km_equal(name, "~") || km_starts_with(name, "~/")))
        return km_format(arena, "%s%s", home, name + 1);
    if (name[0] == '/' || km_equal(folder, "."))
        return km_copy(arena, name);
    return km_format(arena, "%s%s%s", folder, km_ends_with(folder, "/") ? "" : "/", name);
}

const char *km_path_folder(km_arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? km_copy_n(arena, path, KM_MAX((size_t)(slash - path), 1)) : ".";
}

const char *km_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *km_path_real(km_arena *arena, const char *path)
{
    char *real = realpath(path, NULL);
    const char *copy = km_copy(arena, real ? real : path);
    free(real);
    return copy;
}

const char *km_path_self(km_arena *arena)
{
    return km_path_real(arena, "/proc/self/exe");
}

bool km_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool km_is_folder(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

km_status km_make_folders(const char *path, km_error *error)
{
    km_arena arena = {0};
    km_status status = KM_OK;
    for (size_t length = 0; status == KM_OK && path[length];) {
        length += 1 + strcspn(path + length + 1, "/");
        const char *folder = km_copy_n(&arena, path, length);
        if (!km_is_folder(folder) && mkdir(folder, 0777) != 0 && !km_is_folder(folder))
            status = KM_FAIL_ERRNO(error, "create the folder", folder);
    }
    km_arena_free(&arena);
    return status;
}

km_strings km_glob(km_arena *arena, const char *folder, const char *pattern)
{
    char *literal = KM_NEW(arena, char, 2 * strlen(folder) + 1), *end = literal;
    for (; *folder; *end++ = *folder++)
        if (strchr("*?[\\", *folder))
            *end++ = '\\';
    km_strings paths = {0};
    glob_t found = {0};
    if (glob(km_path(arena, literal, pattern), GLOB_NOSORT, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            KM_APPEND(arena, paths, km_copy(arena, found.gl_pathv[i]));
    globfree(&found);
    KM_SORT(paths, km_compare_strings);
    return paths;
}

km_strings km_list_folder(km_arena *arena, const char *folder)
{
    return km_glob(arena, folder, "*");
}

km_status km_file_read(km_arena *arena, const char *path, size_t most_bytes, char **text,
                       size_t *length, km_error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return KM_FAIL_ERRNO(error, "read", path);
    char *bytes = NULL;
    *length = 0;
    for (size_t capacity = 4096; !feof(file) && !ferror(file) && *length <= most_bytes;
         capacity *= 2) {
        bytes = km_realloc(bytes, capacity);
        *length += fread(bytes + *length, 1, capacity - *length, file);
    }
    km_status status = ferror(file) ? KM_FAIL_ERRNO(error, "read", path) : KM_OK;
    if (status == KM_OK && *length > most_bytes)
        status = KM_FAIL(error, KM_ERROR, "%s: the file is larger than the limit of %zu MiB", path,
                         most_bytes >> 20);
    *text = km_copy_n(arena, bytes ? bytes : "", status == KM_OK ? *length : 0);
    free(bytes);
    (void)fclose(file);
    return status;
}

const char *km_file_text(km_arena *arena, const char *path)
{
    km_error ignored;
    char *text = NULL;
    size_t length = 0;
    return km_file_read(arena, path, 16 << 20, &text, &length, &ignored) == KM_OK ? text : "";
}

const char *km_file_field(km_arena *arena, const char *path, const char *key)
{
    for (const char *line = km_file_text(arena, path); *line; line += *line == '\n') {
        const size_t length = strcspn(line, "\n");
        if (km_starts_with(line, key))
            return km_trim(arena, line + strlen(key), length - strlen(key));
        line += length;
    }
    return "";
}

km_status km_file_flush(FILE *file, const char *path, km_error *error)
{
    return fflush(file) == 0 && !ferror(file) ? KM_OK : KM_FAIL_ERRNO(error, "write", path);
}

/* Writes to `target`, and speaks of `path`. */
static km_status write_file(const char *target, const char *path, km_write_fn write,
                            const void *content, km_error *error)
{
    FILE *file = fopen(target, "wbe");
    if (!file)
        return KM_FAIL_ERRNO(error, "write", path);
    km_status status = write(file, content, error);
    if (status == KM_OK)
        status = km_file_flush(file, path, error);
    if (fclose(file) != 0 && status == KM_OK)
        status = KM_FAIL_ERRNO(error, "write", path);
    return status;
}

km_status km_file_replace(const char *path, km_write_fn write, const void *content, km_error *error)
{
    struct stat info;
    if (lstat(path, &info) == 0 && !S_ISREG(info.st_mode)) /* a link, or such as /dev/stdout */
        return write_file(path, path, write, content, error);
    km_arena arena = {0};
    const char *partial =
        km_format(&arena, "%s.%d.%lx.part", path, getpid(), (unsigned long)km_now_ns());
    km_status status = write_file(partial, path, write, content, error);
    if (status == KM_OK && rename(partial, path) != 0)
        status = KM_FAIL_ERRNO(error, "write", path);
    if (status != KM_OK)
        (void)unlink(partial);
    km_arena_free(&arena);
    return status;
}

uint64_t km_file_bytes(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 ? (uint64_t)info.st_size : 0;
}

km_status km_make_executable(const char *path, km_error *error)
{
    return chmod(path, 0755) == 0 ? KM_OK : KM_FAIL_ERRNO(error, "change the mode of", path);
}

km_status km_write_text(FILE *file, const void *text, km_error *error)
{
    (void)error;
    (void)fputs(text, file);
    return KM_OK;
}
