/* Parsed matrices in the cache. An entry is a header, then the offsets, values, imaginary parts and
 * columns. It appears whole or not at all, and is used only if its checksum holds. A small file for
 * each stamp names the entry of an unchanged file, which spares hashing it. */
#include "sources/matrix_cache.h"

#include "base/cache.h"
#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/text.h"
#include "os/files.h"
#include "sources/matrix_file.h"

/* Raise it when any file would be read differently. */
#define READER_VERSION "4"

enum { HASH_BYTES = 40, ARRAYS = 4 };
enum { HASHED_ON_TRUST_BYTES = 1 << 30, START_BYTES = 128 << 20 };

/* In place of an entry's name: the file itself loads as fast. */
static const char not_cached[] = "(none)";

struct header {
    char key[HASH_BYTES], checksum[HASH_BYTES];
    int64_t rows, cols, nnz, duplicates, is_complex;
    char note[KM_NOTE_BYTES];
};

struct entry {
    struct header header;
    km_mapping arrays[ARRAYS];
};

static size_t bytes_of(int64_t rows, int64_t nnz, bool is_complex)
{
    return sizeof(struct header) + sizeof(int64_t) * (size_t)(rows + 1) +
           (KM_CSR_ENTRY_BYTES + is_complex * sizeof(double)) * (size_t)nnz;
}

static struct entry entry_of(km_arena *arena, const km_matrix *matrix, const char *key)
{
    struct entry entry = {
        {.rows = matrix->rows,
         .cols = matrix->cols,
         .nnz = matrix->nnz,
         .duplicates = matrix->duplicates,
         .is_complex = matrix->imaginary != NULL},
        {{(char *)matrix->row_offsets, (size_t)(matrix->rows + 1) * sizeof(int64_t)},
         {(char *)matrix->values, (size_t)matrix->nnz * sizeof(double)},
         {(char *)matrix->imaginary, matrix->imaginary ? (size_t)matrix->nnz * sizeof(double) : 0},
         {(char *)matrix->columns, (size_t)matrix->nnz * sizeof(int32_t)}}};
    (void)snprintf(entry.header.key, HASH_BYTES, "%s", key);
    (void)snprintf(entry.header.note, KM_NOTE_BYTES, "%s", matrix->note);
    km_hasher *hasher = km_hasher_new();
    km_hasher_add(hasher, &entry.header, sizeof entry.header);
    for (int i = 0; i < ARRAYS; i++) {
        const char *hash = km_hash_blocks(arena, entry.arrays[i].bytes, entry.arrays[i].length);
        km_hasher_add(hasher, hash, strlen(hash));
    }
    (void)snprintf(entry.header.checksum, HASH_BYTES, "%s", km_hasher_finish(hasher, arena));
    return entry;
}

static const char *entry_path(km_arena *arena, const char *key)
{
    return km_cache_path(arena, KM_CACHED_PARSES, km_format(arena, "%s.csr" READER_VERSION, key));
}

static bool has_its_size(km_mapping file)
{
    const struct header *header = (const struct header *)file.bytes;
    return file.length >= sizeof *header && (uint64_t)header->rows < file.length &&
           (uint64_t)header->nnz < file.length &&
           file.length == bytes_of(header->rows, header->nnz, header->is_complex);
}

static bool load_entry(km_arena *arena, const char *key, km_matrix *matrix)
{
    km_mapping file = {0};
    if (!km_is_name(key) || km_map_path(entry_path(arena, key), &file, &(km_error){0}) != KM_OK ||
        !has_its_size(file)) {
        km_unmap(&file);
        return false;
    }
    const struct header *header = (const struct header *)file.bytes;
    int64_t *offsets = (int64_t *)(header + 1);
    double *values = (double *)(offsets + header->rows + 1);
    double *imaginary = header->is_complex ? values + header->nnz : NULL;
    *matrix = (km_matrix){header->rows,
                          header->cols,
                          header->nnz,
                          offsets,
                          (int32_t *)((imaginary ? imaginary : values) + header->nnz),
                          values,
                          imaginary,
                          header->duplicates,
                          .mapping = file};
    memcpy(matrix->note, header->note, KM_NOTE_BYTES - 1);
    const struct entry expected = entry_of(arena, matrix, key);
    km_os_mark_used(entry_path(arena, key));
    if (memcmp(header, &expected.header, sizeof *header) == 0 &&
        km_os_allow_writes(file.bytes, file.length))
        return true;
    km_matrix_free(matrix);
    return false;
}

static km_status write_entry(FILE *file, const void *content, km_error *error)
{
    (void)error;
    const struct entry *entry = content;
    (void)fwrite(&entry->header, sizeof entry->header, 1, file);
    for (int i = 0; i < ARRAYS; i++)
        if (entry->arrays[i].length)
            (void)fwrite(entry->arrays[i].bytes, 1, entry->arrays[i].length, file);
    return KM_OK;
}

static km_status save_entry(km_arena *arena, const char *key, const km_matrix *matrix,
                            km_error *error)
{
    KM_TRY(km_cache_reserve(bytes_of(matrix->rows, matrix->nnz, matrix->imaginary != NULL), error));
    const struct entry entry = entry_of(arena, matrix, key);
    return km_file_replace(entry_path(arena, key), write_entry, &entry, error);
}

/* A file's suffix can decide how it is read. */
static const char *key_of(km_arena *arena, const char *path, const char *identity)
{
    const char *text =
        km_format(arena, READER_VERSION " %s %s", km_suggested_format(path), identity);
    return km_hash_blocks(arena, text, strlen(text));
}

/* It exists once the file, as it is now, has been read. NULL for a file that is still changing. */
static const char *shortcut_of(km_arena *arena, const char *path)
{
    const char *stamp = km_file_stamp(arena, path);
    return stamp ? km_cache_path(arena, KM_CACHED_PARSES,
                                 km_format(arena, "%s.stamp", key_of(arena, path, stamp)))
                 : NULL;
}

static km_status read_through(km_arena *arena, const char *path, km_mapping file, km_matrix *matrix,
                              km_error *warning, km_error *error)
{
    const char *shortcut = shortcut_of(arena, path);
    const char *key = shortcut ? km_file_text(arena, shortcut) : "";
    if (load_entry(arena, key, matrix))
        return KM_OK;
    if (km_equal(key, not_cached))
        return km_matrix_parse_file(path, file, matrix, error);
    if (file.length > HASHED_ON_TRUST_BYTES)
        KM_TRY(km_matrix_check_start(path, (km_mapping){file.bytes, START_BYTES}, error));
    key = key_of(arena, path, km_hash_blocks(arena, file.bytes, file.length));
    if (!load_entry(arena, key, matrix)) {
        KM_TRY(km_matrix_parse_file(path, file, matrix, error));
        if (matrix->decoded)
            (void)km_at("parsed matrices are not cached (KMETER_CACHE moves the cache)",
                        save_entry(arena, key, matrix, warning), warning);
        else
            key = not_cached;
    }
    if (shortcut && km_cache_reserve(strlen(key), &(km_error){0}) == KM_OK)
        (void)km_file_replace(shortcut, km_write_text, key, &(km_error){0});
    return KM_OK;
}

km_status km_matrix_read(const char *path, km_matrix *matrix, km_error *warning, km_error *error)
{
    km_arena arena = {0};
    km_mapping file;
    *matrix = (km_matrix){0};
    if (km_map_path(path, &file, error) != KM_OK)
        return KM_BAD_INPUT;
    const km_status status = read_through(&arena, path, file, matrix, warning, error);
    km_unmap(&file);
    km_arena_free(&arena);
    return status;
}

km_status km_matrix_check_file(const char *path, km_error *error)
{
    km_arena arena = {0};
    km_matrix matrix = {0};
    const char *shortcut = shortcut_of(&arena, path);
    const km_status status = shortcut && km_exists(shortcut)
                                 ? KM_OK
                                 : km_matrix_read(path, &matrix, &(km_error){0}, error);
    km_matrix_free(&matrix);
    km_arena_free(&arena);
    return status;
}
