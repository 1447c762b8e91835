/* A matrix's entries in the order of their file. */
#include "sources/triplets.h"

#include <stdlib.h>

enum { FREE_DIMENSION = 1 << 24, DIMENSION_PER_ENTRY = 1024 };
enum { FREE_ENTRIES = 1 << 24, ENTRIES_PER_PLACE = 64 };

km_status km_triplets_reserve(km_triplets *triplets, int64_t count, km_segment *room,
                              km_error *error)
{
    const size_t entry_bytes = sizeof(km_triplet) + triplets->is_complex * sizeof(double);
    KM_TRY(km_memory_check((double)count * (double)entry_bytes, "the matrix", error));
    room->items = km_alloc_array((uint64_t)count, entry_bytes);
    if (!room->items)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "no memory for %lld entries", (long long)count);
    room->imaginary = triplets->is_complex ? (double *)(room->items + count) : NULL;
    KM_APPEND(&triplets->arena, triplets->allocations, room->items);
    return KM_OK;
}

void km_triplets_free(km_triplets *triplets)
{
    KM_EACH(allocation, triplets->allocations)
        free(*allocation);
    km_arena_free(&triplets->arena);
    *triplets = (km_triplets){0};
}

km_status km_shape_check(int64_t rows, int64_t cols, int64_t entries, km_symmetry symmetry,
                         km_error *error)
{
    const int64_t longer = KM_MAX(rows, cols);
    const char *fault = NULL;
    if (longer > INT32_MAX)
        fault = "beyond the limit of 2,147,483,647 rows and columns";
    else if (symmetry != KM_GENERAL && rows != cols)
        fault = "not square, so it cannot be symmetric";
    else if ((longer - FREE_DIMENSION) / DIMENSION_PER_ENTRY > entries)
        fault = "too large for its entries: the limit is 16,777,216 rows or columns and 1,024 more "
                "an entry; is the header damaged?";
    else if ((entries - FREE_ENTRIES) / ENTRIES_PER_PLACE > rows * cols)
        fault = "too small for its entries: the limit is 16,777,216 and 64 more for each of its "
                "places; is the header damaged?";
    return fault ? KM_FAIL(error, KM_BAD_INPUT, "a %lld x %lld matrix is %s", (long long)rows,
                           (long long)cols, fault)
                 : KM_OK;
}

struct placed {
    int64_t key, position;
};

static int compare_keys(const void *a, const void *b)
{
    return KM_COMPARE(((const struct placed *)a)->key, ((const struct placed *)b)->key);
}

static int64_t count_above_diagonal(const km_triplets *triplets, bool *any_below)
{
    int64_t above = 0;
    KM_EACH(segment, triplets->segments)
        KM_EACH(entry, *segment) {
            above += entry->row < entry->column;
            *any_below |= entry->row > entry->column;
        }
    return above;
}

static struct placed *sort_above_diagonal(const km_triplets *triplets, int64_t count)
{
    struct placed *above = km_alloc((size_t)count, sizeof *above), *next = above;
    int64_t position = 0;
    KM_EACH(segment, triplets->segments)
        KM_EACH(entry, *segment) {
            if (entry->row < entry->column)
                *next++ = (struct placed){(int64_t)entry->row << 32 | entry->column, position};
            position++;
        }
    km_sort(above, (size_t)count, sizeof *above, compare_keys);
    return above;
}

bool km_triplets_find_mirror(const km_triplets *triplets, int64_t positions[2], km_triplet *entry)
{
    bool any_below = false;
    const int64_t count =
        triplets->symmetry == KM_GENERAL ? 0 : count_above_diagonal(triplets, &any_below);
    if (!count || !any_below)
        return false;
    struct placed *above = sort_above_diagonal(triplets, count), sought = {0};
    const struct placed *found = NULL;
    KM_EACH(segment, triplets->segments)
        for (int64_t i = 0; i < segment->count && !found; i++, sought.position++) {
            *entry = segment->items[i];
            sought.key = (int64_t)entry->column << 32 | entry->row;
            found = bsearch(&sought, above, (size_t)count, sizeof *above, compare_keys);
            positions[0] = found ? KM_MIN(found->position, sought.position) : 0;
            positions[1] = found ? KM_MAX(found->position, sought.position) : 0;
        }
    const bool any = found != NULL;
    free(above);
    return any;
}

static km_segment segment_of(const void *source, int64_t index, km_triplet *room)
{
    (void)room;
    return ((const km_triplets *)source)->segments.items[index];
}

km_status km_triplets_assemble(km_triplets *triplets, km_matrix *matrix, km_error *error)
{
    km_entries entries = {triplets->rows,        triplets->cols,
                          triplets->symmetry,    .segments = (int64_t)triplets->segments.count,
                          .segment = segment_of, .source = triplets};
    KM_EACH(segment, triplets->segments)
        entries.count += segment->count;
    KM_TRY(km_assemble(&entries, matrix, error));
    if (!triplets->is_complex)
        return KM_OK;
    KM_EACH(segment, triplets->segments)
        for (int64_t i = 0; i < segment->count; i++)
            segment->items[i].value = segment->imaginary[i];
    if (triplets->is_hermitian)
        entries.symmetry = KM_SKEW;
    km_matrix parts = {0};
    const km_status status = km_assemble(&entries, &parts, error);
    km_matrix_take_imaginary(matrix, &parts);
    return status;
}
