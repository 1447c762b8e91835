/* Compressed files and archives: finds the matrix among the members, and reads it. */
#include "sources/unpack.h"

#include "base/file.h"
#include "base/text.h"
#include "sources/gunzip.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <stdlib.h>

enum { MOST_MEMBERS = 100000 };

struct km_unpacker {
    km_mapping file;
    km_strings suffixes;
    struct archive *archive;
    km_gunzip gunzip;
};

static km_status damaged(const km_unpacker *unpacker, km_error *error)
{
    const char *cause =
        unpacker->gunzip.fault ? unpacker->gunzip.fault : archive_error_string(unpacker->archive);
    return KM_FAIL(error, KM_BAD_INPUT,
                   "the compressed data is damaged (%s); was the download cut short?",
                   cause ? cause : "it ends early");
}

static la_ssize_t read_gzip(struct archive *archive, void *context, const void **bytes)
{
    (void)archive;
    *bytes = ((km_gunzip *)context)->bytes;
    return km_gunzip_read(context);
}

static km_status rewind_archive(km_unpacker *unpacker, km_error *error)
{
    static int (*const abilities[])(struct archive *) = {
        archive_read_support_filter_bzip2, archive_read_support_filter_xz,
        archive_read_support_filter_zstd,  archive_read_support_filter_compress,
        archive_read_support_format_tar,   archive_read_support_format_zip,
        archive_read_support_format_raw,   archive_read_support_format_empty};
    (void)archive_read_free(unpacker->archive);
    km_gunzip_end(&unpacker->gunzip);
    struct archive *archive = unpacker->archive = archive_read_new();
    for (size_t i = 0; i < KM_COUNT(abilities); i++)
        (void)abilities[i](archive);
    int outcome = ARCHIVE_OK;
    if (km_is_gzip(unpacker->file)) {
        km_gunzip_start(&unpacker->gunzip, unpacker->file);
        outcome = archive_read_open(archive, &unpacker->gunzip, NULL, read_gzip, NULL);
    } else {
        outcome = archive_read_open_memory(archive, unpacker->file.bytes, unpacker->file.length);
    }
    return outcome == ARCHIVE_OK ? KM_OK : damaged(unpacker, error);
}

static bool is_single_file(const km_unpacker *unpacker)
{
    const int format = archive_format(unpacker->archive);
    return format == ARCHIVE_FORMAT_RAW || format == ARCHIVE_FORMAT_EMPTY;
}

/* A matrix member's path without its suffix, or NULL for any other member. */
static const char *matrix_stem(km_arena *arena, km_strings suffixes, struct archive_entry *entry)
{
    const char *path = archive_entry_pathname(entry);
    if (!path || archive_entry_filetype(entry) != AE_IFREG || km_path_name(path)[0] == '.')
        return NULL;
    KM_EACH(suffix, suffixes)
        if (km_ends_with(path, *suffix))
            return km_copy_n(arena, path, strlen(path) - strlen(*suffix));
    return NULL;
}

/* Stops at the member `wanted`, or at a NAME/NAME as in the collection. If there is neither, it
 * leaves `found` false and lists all matrices in `stems`. */
static km_status seek(km_unpacker *unpacker, km_arena *arena, const char *wanted, km_strings *stems,
                      bool *found, km_error *error)
{
    KM_TRY(rewind_archive(unpacker, error));
    struct archive_entry *entry = NULL;
    for (int members = 0; members < MOST_MEMBERS && !*found; members++) {
        const int outcome = archive_read_next_header(unpacker->archive, &entry);
        if (outcome < ARCHIVE_WARN || outcome == ARCHIVE_RETRY)
            return damaged(unpacker, error);
        *found = is_single_file(unpacker);
        if (outcome == ARCHIVE_EOF || *found)
            break;
        const char *stem = matrix_stem(arena, unpacker->suffixes, entry);
        if (!stem)
            continue;
        *found = km_equal(stem, wanted) ||
                 km_equal(km_path_name(stem), km_path_name(km_path_folder(arena, stem)));
        KM_APPEND(arena, *stems, stem);
    }
    return KM_OK;
}

/* The matrix is the member whose name all others extend, as NAME_b and NAME_coord do. */
static km_status open_matrix(km_unpacker *unpacker, km_arena *arena, km_error *error)
{
    km_strings stems = {0};
    bool found = false;
    KM_TRY(seek(unpacker, arena, "", &stems, &found, error));
    if (found)
        return KM_OK;
    if (!stems.count)
        return KM_FAIL(error, KM_BAD_INPUT, "the archive holds no matrix file");
    KM_SORT(stems, km_compare_strings);
    const char *first = stems.items[0], *prefix = km_format(arena, "%s_", first);
    for (size_t i = 1; i < stems.count; i++)
        if (!km_starts_with(stems.items[i], prefix))
            return KM_FAIL(
                error, KM_BAD_INPUT,
                "the archive holds several matrices ('%s', '%s'); unpack it and name one", first,
                stems.items[i]);
    return seek(unpacker, arena, first, &stems, &found, error);
}

km_status km_unpack_open(km_mapping file, km_strings suffixes, km_unpacker **unpacker,
                         km_error *error)
{
    *unpacker = km_alloc(1, sizeof **unpacker);
    (*unpacker)->file = file;
    (*unpacker)->suffixes = suffixes;
    km_arena arena = {0};
    const km_status status = open_matrix(*unpacker, &arena, error);
    km_arena_free(&arena);
    if (status != KM_OK || (is_single_file(*unpacker) && !km_is_gzip(file) &&
                            archive_filter_count((*unpacker)->archive) <= 1)) {
        km_unpack_close(*unpacker);
        *unpacker = NULL;
    }
    return status;
}

km_status km_unpack_read(km_unpacker *unpacker, char *bytes, size_t room, size_t *got,
                         km_error *error)
{
    const bool empty = archive_format(unpacker->archive) == ARCHIVE_FORMAT_EMPTY;
    la_ssize_t count = empty ? 0 : archive_read_data(unpacker->archive, bytes, room);
    *got = count > 0 ? (size_t)count : 0;
    if (count == 0 && km_is_gzip(unpacker->file))
        while ((count = km_gunzip_read(&unpacker->gunzip)) > 0)
            continue;
    return count < 0 ? damaged(unpacker, error) : KM_OK;
}

void km_unpack_close(km_unpacker *unpacker)
{
    if (!unpacker)
        return;
    (void)archive_read_free(unpacker->archive);
    km_gunzip_end(&unpacker->gunzip);
    free(unpacker);
}
