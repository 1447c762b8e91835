/* Packs a window of rows: chooses the shape of its blocks, and which rows share a slice. */
#include "packer.h"

#include <math.h>

enum { SHORTEST_GROUPED = 4, SAMPLED_ROWS = 48, BATCH_BLOCKS = 16384 };
/* What a unit of its own costs a row, beside its padding, as so many lanes of a step. */
enum { UNIT_SLOTS = 16 };

struct window {
    km_packer *packer;
    int64_t first, end;
    bool has_groups, is_cleared;
    int width;
    int64_t count; /* of packer->groups */
};

static bool repeats_row(const km_spmv *matrix, km_group group, int64_t row)
{
    const int32_t *own = matrix->columns + group.entry,
                  *other = matrix->columns + matrix->row_offsets[row];
    return group.length >= SHORTEST_GROUPED && km_row_length(matrix, row) == group.length &&
           *own == *other && memcmp(own, other, (size_t)group.length * sizeof *own) == 0;
}

static km_group group_at(const struct window *window, int64_t row)
{
    const km_spmv *matrix = window->packer->matrix;
    km_group group = km_row_alone(matrix, row);
    while (window->has_groups && group.height < KM_MOST_HEIGHT &&
           row + group.height < window->end && repeats_row(matrix, group, row + group.height))
        group.height++;
    return group;
}

/* Decides by a sample of the rows. Its stride is odd, and so not that of most blocks. */
static void choose_blocks(struct window *window)
{
    const km_packer *packer = window->packer;
    const km_spmv *matrix = packer->matrix;
    const int widest = (int)KM_LESSER(matrix->cols, KM_MOST_WIDTH);
    int64_t blocks[KM_MOST_WIDTH + 1] = {0}, repeated = 0;
    for (int64_t row = window->first, turn = 0; row + 1 < window->end;
         row += (window->end - window->first) / SAMPLED_ROWS + 1 + turn++ % 3) {
        const km_group group = km_row_alone(matrix, row);
        if (group.length > KM_LONGEST_LANE)
            continue;
        repeated += repeats_row(matrix, group, row + 1) ? group.length : 0;
        for (int width = 1; width <= widest; width++)
            blocks[width] += km_count_blocks(matrix, group, width, INT32_MAX);
    }
    window->has_groups = 5 * repeated > blocks[1];
    const int height = (int)KM_LESSER(
        lround((double)(blocks[1] + 1) / (double)(blocks[1] + 1 - repeated)), KM_MOST_HEIGHT);
    for (int width = 2; width <= widest; width++)
        if (blocks[width] * km_block_cost(packer, height, width) <
            blocks[window->width] * km_block_cost(packer, height, window->width))
            window->width = width;
}

/* Where many rows are empty, it is cheaper to clear all than to list those. */
static void clear_if_sparse(struct window *window)
{
    km_packer *packer = window->packer;
    int64_t empty = 0;
    for (int64_t row = window->first; row < window->end; row++)
        empty += km_row_length(packer->matrix, row) == 0;
    window->is_cleared = 4 * empty > window->end - window->first &&
                         (window->end - window->first) % packer->lanes == 0;
    for (int64_t row = window->first; window->is_cleared && row < window->end; row += packer->lanes)
        km_pack_zeros(packer, row);
}

/* Returns whether nothing is left to pack here. A row that goes in pieces stays as an empty one,
 * to be cleared. Blocks load x seldom enough as they are. */
static bool leave_to_region(const struct window *window, km_group *group)
{
    km_region *region = &window->packer->region;
    const bool is_plain = !window->has_groups && window->width == 1;
    if (region->order == KM_BY_MIDDLE_COLUMNS && is_plain && !window->is_cleared) {
        region->left[region->count++] = *group;
        return true;
    }
    if (region->order == KM_BY_STRIPES && group->height == 1 &&
        (is_plain || group->length > KM_LONGEST_LANE) && km_leave_in_pieces(window->packer, *group))
        group->length = group->blocks = 0;
    return false;
}

/* Packs the diagonals and the long rows, and lists the rest. */
static void collect_groups(struct window *window)
{
    km_packer *packer = window->packer;
    const bool is_sell = packer->features == KM_SELL;
    /* Each failure to find diagonals puts the next search further off. */
    int64_t next_search = is_sell ? window->end : window->first, pause = 0;
    for (int64_t row = window->first; row < window->end;) {
        km_group group = group_at(window, row);
        if (row >= next_search && group.height == 1 && row + packer->lanes <= window->end) {
            if (km_pack_diagonals(packer, row)) {
                row += packer->lanes;
                pause = 0;
                continue;
            }
            next_search = row + ++pause * packer->lanes;
        }
        row += group.height;
        if (leave_to_region(window, &group))
            continue;
        if (group.length > KM_LONGEST_LANE && !is_sell) {
            km_pack_long_row(packer, group, KM_SUMMED);
        } else if (group.length || !window->is_cleared) {
            if (window->width > 1)
                group.blocks = km_count_blocks(packer->matrix, group, window->width, INT32_MAX);
            packer->groups[window->count++] = group;
        }
    }
}

static int64_t padding_of(const km_packer *packer, const km_group *groups, int64_t count)
{
    int64_t steps = 0, blocks = 0;
    for (int64_t i = 0; i < count; i++) {
        steps = KM_GREATER(steps, groups[i].blocks);
        blocks += groups[i].blocks;
    }
    return steps * packer->lanes - blocks;
}

/* A listed row costs about as much as a block, and sorting leaves a little padding too. */
static bool is_worth_sorting(const struct window *window, const km_group *groups, int64_t count)
{
    const km_packer *packer = window->packer;
    int64_t padding = 0;
    if (window->has_groups || window->is_cleared)
        return true;
    for (int64_t i = 0; i < count; i += packer->lanes)
        padding += padding_of(packer, groups + i, KM_LESSER(packer->lanes, count - i));
    return packer->window > 1 && padding > count;
}

/* By height, and then the longest first. Returns them in the room after the window's groups. */
static const km_group *sort_groups(const struct window *window, const km_group *groups,
                                   int64_t count)
{
    const km_packer *packer = window->packer;
    km_group *sorted = packer->groups + window->count;
    int64_t longest = 0, highest = 1;
    for (int64_t i = 0; i < count; i++) {
        longest = KM_GREATER(longest, groups[i].blocks);
        highest = KM_GREATER(highest, groups[i].height);
    }
    for (int64_t i = 0; i < count; i++) {
        const int64_t rank = groups[i].height * (longest + 1) - 1 - groups[i].blocks;
        packer->keys[i] = (uint64_t)rank << 32 | (uint64_t)i;
    }
    const uint64_t *keys = km_radix_sort(packer->keys, packer->keys + count, count,
                                         (uint32_t)(highest * (longest + 1) - 1));
    for (int64_t i = 0; i < count; i++)
        sorted[i] = groups[(uint32_t)keys[i]];
    return sorted;
}

/* Whether a slice of these would have more padding than units of their own. */
static bool are_too_uneven(const struct window *window, const km_group *groups, int64_t count)
{
    const km_packer *packer = window->packer;
    const int64_t alone = packer->lanes / 2 + UNIT_SLOTS / (groups->height * window->width);
    return packer->features != KM_SELL && padding_of(packer, groups, count) > count * alone;
}

static void pack_groups(const struct window *window, const km_group *groups, int64_t total)
{
    km_packer *packer = window->packer;
    km_pack_hints(packer, groups, total);
    const bool is_sorted = is_worth_sorting(window, groups, total);
    groups = is_sorted ? sort_groups(window, groups, total) : groups;
    for (const km_group *end = groups + total; groups < end;) {
        int count = (int)KM_LESSER(packer->lanes, end - groups);
        while (groups[count - 1].height != groups->height)
            count--;
        if (is_sorted && are_too_uneven(window, groups, count)) {
            km_pack_along_lanes(packer, *groups++, window->width, KM_SUMMED);
            continue;
        }
        km_pack_slice(packer, window->first, groups, count, window->width);
        km_offer_cut(packer, -1);
        groups += count;
    }
}

/* Sorting parts neighbours, which share lines of x. So long rows are sorted a few at a time. */
static void pack_in_batches(const struct window *window)
{
    const km_packer *packer = window->packer;
    const int64_t most_blocks = packer->features == KM_SELL ? INT64_MAX : BATCH_BLOCKS;
    int64_t first = 0, blocks = 0;
    for (int64_t end = 1; end <= window->count; end++) {
        blocks += packer->groups[end - 1].blocks;
        if (end == window->count || (blocks >= most_blocks && end % KM_MOST_LANES == 0)) {
            pack_groups(window, packer->groups + first, end - first);
            first = end;
            blocks = 0;
        }
    }
}

void km_pack_groups(km_packer *packer, int64_t first_row, int64_t count)
{
    pack_in_batches(
        &(struct window){.packer = packer, .first = first_row, .width = 1, .count = count});
}

void km_pack_window(km_packer *packer, int64_t first, int64_t end)
{
    struct window window = {.packer = packer, .first = first, .end = end, .width = 1};
    if (packer->features == KM_BLOCKS)
        choose_blocks(&window);
    if (packer->features != KM_SELL)
        clear_if_sparse(&window);
    packer->rows_are = window.is_cleared ? KM_CLEARED : KM_UNTOUCHED;
    collect_groups(&window);
    pack_in_batches(&window);
    packer->rows_are = KM_UNTOUCHED;
    km_offer_cut(packer, -1);
}
