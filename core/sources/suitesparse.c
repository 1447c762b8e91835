/* The SuiteSparse Matrix Collection (Davis and Hu 2011): its archives, and selection by its index.
 */
#include "sources/collection.h"

#include "base/cache.h"
#include "base/file.h"
#include "base/glob.h"
#include "base/number.h"
#include "base/text.h"
#include "sources/gunzip.h"
#include "sources/matrix.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

enum { GROUP, NAME, KIND = 11, ENTRIES, CELLS };

/* The index's own `nnz` leaves out stored zeros; ours is its `entries`. */
static const struct property {
    const char *name;
    int cell;
    bool numeric;
} properties[] = {
    {"group", GROUP, false},
    {"name", NAME, false},
    {"kind", KIND, false},
    {"rows", 2, true},
    {"cols", 3, true},
    {"nnz", ENTRIES, true},
    {"real", 5, true},
    {"binary", 6, true},
    {"positive_definite", 8, true},
    {"pattern_symmetry", 9, true},
    {"numerical_symmetry", 10, true},
};

struct condition {
    const struct property *property;
    km_nodes globs;
    double least, most;
};

static const char *url_of(km_arena *arena, const char *path)
{
    const char *mirror = getenv("KMETER_COLLECTION_URL");
    return km_path(arena, mirror && *mirror ? mirror : "https://sparse.tamu.edu", path);
}

static const char *member_path(km_arena *arena, const char *member)
{
    return km_cache_path(arena, KM_CACHED_DOWNLOADS, km_format(arena, "%s.tar.gz", member));
}

static km_status check_archive(km_mapping content, km_error *error)
{
    km_gunzip *gunzip = km_alloc(1, sizeof *gunzip);
    ptrdiff_t count = 0;
    km_gunzip_start(gunzip, content);
    while ((count = km_gunzip_read(gunzip)) > 0)
        continue;
    km_gunzip_end(gunzip);
    free(gunzip);
    return count == 0
               ? KM_OK
               : KM_FAIL(
                     error, KM_BAD_INPUT,
                     "what came is no whole .tar.gz; does a proxy answer with a page of its own?");
}

static km_status check_index(km_mapping content, km_error *error)
{
    return content.length && isdigit((unsigned char)*content.bytes)
               ? KM_OK
               : KM_FAIL(error, KM_BAD_INPUT, "what came is not the collection's index");
}

static km_status fetch(const char *member, km_download_watcher watcher, km_error *error)
{
    km_arena arena = {0};
    const km_status status =
        km_download(url_of(&arena, km_format(&arena, "MM/%s.tar.gz", member)),
                    member_path(&arena, member), check_archive, watcher, error);
    km_arena_free(&arena);
    return status;
}

/* Its two parts become a path in the cache, so neither may lead out of it. */
static bool is_member(km_arena *arena, const char *text)
{
    const char *slash = strchr(text, '/');
    return slash && km_is_name(km_copy_n(arena, text, (size_t)(slash - text))) &&
           km_is_name(slash + 1) && text[0] != '.' && slash[1] != '.';
}

static km_status read_number(const km_node *node, const char *key, double *number, km_error *error)
{
    *number = km_equal(node->text, "true");
    if (km_equal(node->text, "true") || km_equal(node->text, "false") ||
        km_parse_number(node->text, number))
        return KM_OK;
    return KM_REJECT(node, error, "'%s' is a number, or a range such as {min: 1e6, max: 1e8}", key);
}

static km_status read_range(const km_node *node, struct condition *condition, km_error *error)
{
    const char *key = condition->property->name;
    if (node->kind != KM_MAP_NODE) {
        KM_TRY(read_number(node, key, &condition->least, error));
        condition->most = condition->least;
    }
    for (size_t i = 0; i < node->keys.count; i++) {
        const char *end = node->keys.items[i]->text;
        if (!km_equal(end, "min") && !km_equal(end, "max"))
            return KM_REJECT(node->keys.items[i], error, "a range has 'min' and 'max', not '%s'",
                             end);
        KM_TRY(read_number(node->items.items[i], key,
                           km_equal(end, "min") ? &condition->least : &condition->most, error));
    }
    return KM_OK;
}

static km_status read_condition(km_arena *arena, const km_node *key, const km_node *value,
                                struct condition *condition, km_error *error)
{
    km_strings names = {0};
    *condition = (struct condition){
        .globs = km_node_items(arena, value), .least = -INFINITY, .most = INFINITY};
    for (const struct property *property = properties; property < properties + KM_COUNT(properties);
         property++) {
        KM_APPEND(arena, names, property->name);
        condition->property = km_equal(property->name, key->text) ? property : condition->property;
    }
    if (!condition->property)
        return KM_REJECT(key, error, "the collection's index has no '%s'%s", key->text,
                         km_suggest(arena, key->text, names));
    return condition->property->numeric ? read_range(value, condition, error) : KM_OK;
}

static bool holds(const struct condition *condition, const char *cell)
{
    double number = 0;
    if (condition->property->numeric)
        return km_parse_number(cell, &number) && number >= condition->least &&
               number <= condition->most;
    KM_EACH(glob, condition->globs)
        if (km_matches((*glob)->text, cell))
            return true;
    return false;
}

/* Any commas beyond the expected are the kind's. */
static bool split_line(km_arena *arena, char *line, const char *cells[CELLS])
{
    char *last = strrchr(line, ',');
    if (!last)
        return false;
    *last = '\0';
    cells[ENTRIES] = last + 1;
    for (int i = 0; i < KIND; i++)
        cells[i] = strsep(&line, ",");
    cells[KIND] = line;
    return line && is_member(arena, km_format(arena, "%s/%s", cells[GROUP], cells[NAME]));
}

static km_status read_index(km_arena *arena, bool may_download, km_strings *lines, km_error *error)
{
    const char *index = km_cache_path(arena, KM_CACHED_DOWNLOADS, "ssstats.csv");
    if (may_download)
        KM_TRY(km_download(url_of(arena, "files/ssstats.csv"), index, check_index,
                           (km_download_watcher){0}, error));
    *lines = km_split(arena, km_file_text(arena, index), "\r\n");
    return KM_OK;
}

static km_status estimate_bytes(km_arena *arena, bool may_download, km_lookup *bytes,
                                km_error *error)
{
    km_strings lines = {0};
    KM_TRY(read_index(arena, may_download, &lines, error));
    KM_EACH(line, lines) {
        const char *cells[CELLS] = {0};
        double entries = 0;
        if (split_line(arena, km_copy(arena, *line), cells) &&
            km_parse_whole(cells[ENTRIES], 0, 0x1p53, &entries))
            km_lookup_set(arena, bytes, km_format(arena, "%s/%s", cells[GROUP], cells[NAME]),
                          KM_CSR_ENTRY_BYTES * (size_t)entries);
    }
    return KM_OK;
}

static km_status select_members(km_arena *arena, const km_node *selection, km_strings *members,
                                km_error *error)
{
    if (selection->kind != KM_MAP_NODE) {
        KM_APPEND(arena, *members, selection->text);
        return is_member(arena, selection->text)
                   ? KM_OK
                   : KM_REJECT(selection, error,
                               "a matrix of the collection is GROUP/NAME, "
                               "as in suitesparse:Williams/cant");
    }
    struct condition *conditions = KM_NEW(arena, struct condition, selection->keys.count);
    for (size_t i = 0; i < selection->keys.count; i++)
        KM_TRY(read_condition(arena, selection->keys.items[i], selection->items.items[i],
                              &conditions[i], error));
    km_strings lines = {0};
    KM_TRY(km_node_at(selection, read_index(arena, true, &lines, error), error));
    KM_EACH(line, lines) {
        const char *cells[CELLS] = {0};
        bool wanted = split_line(arena, km_copy(arena, *line), cells);
        for (size_t i = 0; wanted && i < selection->keys.count; i++)
            wanted = holds(&conditions[i], cells[conditions[i].property->cell]);
        if (wanted)
            KM_APPEND(arena, *members, km_format(arena, "%s/%s", cells[GROUP], cells[NAME]));
    }
    return members->count ? KM_OK
                          : KM_REJECT(selection, error,
                                      "no matrix in the collection's index fits this selection");
}

const km_collection km_suitesparse = {"suitesparse", select_members, member_path, fetch,
                                      estimate_bytes};
