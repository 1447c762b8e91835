/* Packs rows in regions of many windows. Where rows in their own order would often miss x in the
 * first-level cache, the windows leave them to the region, which takes them by their columns. */
#include "packer.h"

enum { MOST_ROWS = 1 << 18, ENOUGH_ENTRIES = 1 << 21 }; /* for a region */
/* A stripe of x fills half of a first-level cache. */
enum { CACHE_LINES = 512, STRIPE_LINES = 256 };
/* A row is cut at the stripes only if its pieces have so many entries on average. */
enum { LEAST_PIECE = 3 };
enum { SAMPLES = 4, SAMPLE_ENTRIES = 4096 };
/* What it costs, in misses, to add a piece to y, and to take a row out of its order. */
static const double piece_cost = 2, moved_row_cost = 0.5;
/* Another order must save so many misses an entry. */
static const double least_gain = 0.1;

static int stripe_shift(const km_packer *packer)
{
    return km_line_shift(packer) + __builtin_ctz(STRIPE_LINES);
}

/* Returns 0 for a row that is to stay whole. */
static int32_t count_pieces(const km_packer *packer, km_group row)
{
    const int32_t *columns = packer->matrix->columns + row.entry;
    const int shift = stripe_shift(packer);
    int32_t pieces = 1;
    if (row.length < LEAST_PIECE)
        return 0;
    for (int32_t k = 1; k < row.length; k++)
        pieces += columns[k] >> shift != columns[k - 1] >> shift;
    return pieces <= row.length / LEAST_PIECE ? pieces : 0;
}

static int32_t middle_column(const km_packer *packer, km_group row)
{
    return row.length ? packer->matrix->columns[row.entry + row.length / 2] : 0;
}

/* Each key has the number of a row that was left in its low half. */
static const uint64_t *sort_left_rows(const km_packer *packer, int shift)
{
    const km_region *region = &packer->region;
    for (int64_t i = 0; i < region->count; i++)
        region->keys[i] =
            (uint64_t)(middle_column(packer, region->left[i]) >> shift) << 32 | (uint64_t)i;
    return km_radix_sort(region->keys, region->keys + region->count, region->count,
                         (uint32_t)(packer->matrix->cols >> shift));
}

/* The first-level cache, and what has passed through it. */
struct model {
    uint32_t lines[CACHE_LINES];
    double entries, misses;
};

static int32_t pass_row(struct model *model, const km_packer *packer, km_group row)
{
    const int32_t *columns = packer->matrix->columns + row.entry;
    const int shift = km_line_shift(packer);
    int32_t misses = 0;
    for (int32_t k = 0; k < row.length; k++)
        misses += km_misses(model->lines, CACHE_LINES, (uint32_t)columns[k] >> shift);
    model->entries += row.length;
    model->misses += misses;
    return misses;
}

static km_group start_of_row(const km_packer *packer, int64_t row)
{
    km_group group = km_row_alone(packer->matrix, row);
    group.length = KM_LESSER(group.length, SAMPLE_ENTRIES);
    return group;
}

/* Both are misses for each entry of the region. */
struct estimate {
    double misses, saved_by_stripes;
};

static struct estimate sample_in_order(const km_packer *packer, int64_t first, int64_t end)
{
    const km_spmv *matrix = packer->matrix;
    const int64_t start = matrix->row_offsets[first], entries = matrix->row_offsets[end] - start;
    struct model model = {0};
    double saved = 0;
    int64_t row = first, least = matrix->cols, most = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        const int64_t middle =
            first + start + (end - first + entries) * (2 * sample + 1) / (2 * (int64_t)SAMPLES);
        row = KM_GREATER(row, km_merge_path(matrix, middle).row);
        for (const double enough = model.entries + SAMPLE_ENTRIES;
             row < end && model.entries < enough; row++) {
            const km_group group = start_of_row(packer, row);
            const int32_t misses = pass_row(&model, packer, group),
                          pieces = count_pieces(packer, group);
            if (!pieces)
                continue;
            saved += misses - piece_cost * pieces;
            least = KM_LESSER(least, matrix->columns[group.entry]);
            most = KM_GREATER(most, matrix->columns[matrix->row_offsets[row + 1] - 1]);
        }
    }
    const double sampled = KM_GREATER(model.entries, 1),
                 lines = (double)(KM_GREATER(most - least, 0) >> km_line_shift(packer));
    return (struct estimate){model.misses / sampled, saved / sampled - lines / (double)entries};
}

static double misses_when_sorted(km_packer *packer, int64_t first, int64_t end)
{
    km_region *region = &packer->region;
    struct model model = {0};
    for (region->count = 0; region->count < end - first; region->count++)
        region->left[region->count] = km_row_alone(packer->matrix, first + region->count);
    const uint64_t *order = sort_left_rows(packer, km_line_shift(packer));
    for (int64_t sample = 0, i = 0; sample < SAMPLES; sample++) {
        i = KM_GREATER(i, region->count * (2 * sample + 1) / (2 * (int64_t)SAMPLES));
        for (const double enough = model.entries + SAMPLE_ENTRIES;
             i < region->count && model.entries < enough; i++)
            (void)pass_row(&model, packer, start_of_row(packer, first + (uint32_t)order[i]));
    }
    region->count = 0;
    return model.misses / KM_GREATER(model.entries, 1);
}

static bool make_room(km_region *region, km_pool *scratch, int64_t room)
{
    if (region->room >= room)
        return true;
    region->left = km_pool_take(scratch, room, sizeof *region->left);
    region->keys = km_pool_take(scratch, 2 * room, sizeof *region->keys);
    region->room = region->left && region->keys ? room : 0;
    return region->room > 0;
}

static km_row_order choose_order(km_packer *packer, km_pool *scratch, int64_t first, int64_t end)
{
    const int64_t entries = packer->matrix->row_offsets[end] - packer->matrix->row_offsets[first];
    if (packer->features != KM_BLOCKS || packer->window == 1 ||
        entries < (int64_t)SAMPLES * SAMPLE_ENTRIES)
        return KM_BY_ROWS;
    const struct estimate now = sample_in_order(packer, first, end);
    const double at_best = now.misses - moved_row_cost * (double)(end - first) / (double)entries,
                 needed = KM_GREATER(now.saved_by_stripes, least_gain);
    /* No order saves all misses, and the sort has its price. */
    if (at_best > 2 * needed && make_room(&packer->region, scratch, end - first) &&
        at_best - misses_when_sorted(packer, first, end) > needed)
        return KM_BY_MIDDLE_COLUMNS;
    if (now.saved_by_stripes > least_gain &&
        make_room(&packer->region, scratch, KM_LESSER(entries / LEAST_PIECE, MOST_ROWS)))
        return KM_BY_STRIPES;
    return KM_BY_ROWS;
}

bool km_leave_in_pieces(km_packer *packer, km_group row)
{
    km_region *region = &packer->region;
    const int32_t *columns = packer->matrix->columns + row.entry,
                  pieces = count_pieces(packer, row);
    const int shift = stripe_shift(packer);
    if (!pieces || pieces > region->room - region->count)
        return false;
    for (int32_t start = 0, end = 1; end <= row.length; end++)
        if (end == row.length || columns[end] >> shift != columns[start] >> shift) {
            region->left[region->count++] =
                (km_group){row.entry + start, row.row, 1, end - start, end - start};
            start = end;
        }
    return true;
}

/* A slice must not have two pieces of one row, so it keeps to one stripe. */
static void pack_left_rows(km_packer *packer, int64_t first)
{
    const km_region *region = &packer->region;
    const bool are_pieces = region->order == KM_BY_STRIPES;
    const uint64_t *order =
        sort_left_rows(packer, are_pieces ? stripe_shift(packer) : km_line_shift(packer));
    packer->rows_are = are_pieces ? KM_STARTED : KM_UNTOUCHED;
    for (int64_t i = 0, count = 0; i < region->count; i++) {
        const km_group group = region->left[(uint32_t)order[i]];
        if (group.length > KM_LONGEST_LANE)
            km_pack_long_row(packer, group, KM_SUMMED);
        else
            packer->groups[count++] = group;
        if (count == packer->window || i + 1 == region->count ||
            (are_pieces && order[i + 1] >> 32 != order[i] >> 32)) {
            km_pack_groups(packer, first, count);
            km_offer_cut(packer, -1);
            count = 0;
        }
    }
    packer->rows_are = KM_UNTOUCHED;
}

static void pack_region(km_packer *packer, int64_t first, int64_t end, int64_t window)
{
    km_pool scratch = {0};
    packer->region.order = choose_order(packer, &scratch, first, end);
    for (int64_t row = first; row < end; row += window)
        km_pack_window(packer, row, KM_LESSER(row + window, end));
    if (packer->region.count)
        pack_left_rows(packer, first);
    packer->region = (km_region){KM_BY_ROWS};
    km_pool_free(&scratch);
    km_offer_cut(packer, -1);
}

void km_pack_rows(km_packer *packer, int64_t first, int64_t end)
{
    const km_spmv *matrix = packer->matrix;
    const int64_t window = km_round_up(packer->window, packer->lanes);
    for (int64_t row = first; first < end; first = row) {
        while (row < end && row + window - first <= MOST_ROWS &&
               matrix->row_offsets[row] - matrix->row_offsets[first] < ENOUGH_ENTRIES)
            row = KM_LESSER(row + window, end);
        pack_region(packer, first, row, window);
    }
}
