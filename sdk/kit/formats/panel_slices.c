/* Lays panels out in slices; panel_slices.h has the format. */
#include "formats/panel_slices.h"

enum { LARGEST_WINDOW = 32 * KM_WINDOW_SLICES, SAMPLES = 5 };

/* A panel, or a piece of one. */
struct item {
    int64_t first; /* in the panels' columns */
    int32_t length, rows;
    int32_t target, target_step; /* as km_panel_slices.rows has them: the first, and to the next */
};

struct size {
    int64_t slices, steps;
};

struct builder {
    const km_panels *panels;
    km_spmv values; /* the panels' own, for km_place_value() */
    km_slice_shape shape;
    int64_t longest_whole, window, item_count;
    struct item *items;
    int64_t piece_count;
    struct item *pieces;
    km_panel_slices *slices;
    int32_t *order; /* of the panels; NULL for that of the rows */
};

static struct item item_of(const struct builder *builder, int64_t position)
{
    const km_panels *panels = builder->panels;
    const int64_t panel = builder->order ? builder->order[position] : position;
    const int64_t row = km_first_row_of(panels, panel), first = panels->offsets[panel];
    return (struct item){first, (int32_t)(panels->offsets[panel + 1] - first),
                         (int32_t)(km_first_row_of(panels, panel + 1) - row), (int32_t)row, 1};
}

static void cut_panel(struct builder *builder, struct item whole)
{
    km_panel_slices *slices = builder->slices;
    const int32_t pieces = (int32_t)km_divide_up(whole.length, builder->longest_whole);
    for (int64_t piece = 0; piece < pieces; piece++) {
        const int64_t start = whole.length * piece / pieces,
                      end = whole.length * (piece + 1) / pieces;
        builder->pieces[builder->piece_count++] =
            (struct item){whole.first + start, (int32_t)(end - start), whole.rows,
                          (int32_t)(-2 - slices->buffer_rows - piece), -pieces};
    }
    for (int32_t i = 0; i < whole.rows; i++, slices->buffer_rows += pieces)
        slices->splits[slices->split_count++] =
            (km_quad){whole.target + i, (int32_t)slices->buffer_rows, pieces, 0};
}

static uint32_t middle_column(const km_panels *panels, struct item item)
{
    return item.length ? (uint32_t)panels->columns[item.first + item.length / 2] : 0;
}

/* Where in X a window of panels is: the median of a few. */
static uint32_t column_of_window(const struct builder *builder, int64_t first, int64_t end)
{
    uint64_t keys[SAMPLES];
    for (int64_t i = 0; i < SAMPLES; i++)
        keys[i] =
            middle_column(builder->panels, item_of(builder, first + (end - first) * i / SAMPLES));
    for (int i = 0; i <= SAMPLES / 2; i++)
        for (int j = i + 1; j < SAMPLES; j++)
            if (keys[j] < keys[i]) {
                const uint64_t kept = keys[i];
                keys[i] = keys[j];
                keys[j] = kept;
            }
    return (uint32_t)keys[SAMPLES / 2];
}

/* `order` has each piece's middle column above its number, and is sorted. */
static void interleave(struct builder *builder, const uint64_t *order)
{
    const km_panels *panels = builder->panels;
    const uint64_t *last = order + builder->piece_count;
    for (int64_t first = 0; first < panels->count; first += builder->window) {
        const int64_t end = KM_LESSER(first + builder->window, panels->count);
        const uint32_t reached = order < last && end < panels->count
                                     ? column_of_window(builder, first, end)
                                     : UINT32_MAX;
        for (; order < last && *order >> 32 <= reached; order++)
            builder->items[builder->item_count++] = builder->pieces[(uint32_t)*order];
        for (int64_t at = first; at < end; at++)
            if (item_of(builder, at).length <= builder->longest_whole)
                builder->items[builder->item_count++] = item_of(builder, at);
    }
}

static km_status list_items(km_pool *pool, km_pool *scratch, struct builder *builder,
                            km_error *error)
{
    const km_panels *panels = builder->panels;
    const int64_t most_cut = panels->offsets[panels->count] / builder->longest_whole;
    uint64_t *keys = NULL;
    KM_TAKE(scratch, builder->items, panels->count + most_cut, error);
    KM_TAKE(scratch, builder->pieces, 2 * most_cut, error);
    KM_TAKE(scratch, keys, 4 * most_cut, error);
    KM_TAKE(pool, builder->slices->splits, most_cut * panels->height, error);
    for (int64_t at = 0; at < panels->count; at++)
        if (item_of(builder, at).length > builder->longest_whole)
            cut_panel(builder, item_of(builder, at));
    for (int64_t i = 0; i < builder->piece_count; i++)
        keys[i] = (uint64_t)middle_column(panels, builder->pieces[i]) << 32 | (uint64_t)i;
    interleave(builder,
               km_radix_sort(keys, keys + builder->piece_count, builder->piece_count, INT32_MAX));
    return KM_OK;
}

static void sort_window(const struct builder *builder, struct item *items, int64_t count)
{
    struct item unsorted[LARGEST_WINDOW];
    uint64_t keys[2 * LARGEST_WINDOW];
    for (int64_t i = 0; i < count; i++) {
        unsorted[i] = items[i];
        keys[i] = (uint64_t)(builder->longest_whole - items[i].length) << 32 | (uint64_t)i;
    }
    const uint64_t *sorted =
        km_radix_sort(keys, keys + count, count, (uint32_t)builder->longest_whole);
    for (int64_t i = 0; i < count; i++)
        items[i] = unsorted[(uint32_t)sorted[i]];
}

/* The first item is the longest. */
static void write_slice(const struct builder *builder, const struct item *items, int64_t count,
                        int sharing, struct size at)
{
    const km_panel_slices *slices = builder->slices;
    const int64_t teams = builder->shape.teams, height = builder->panels->height,
                  steps = km_divide_up(items->length, sharing);
    slices->heads[at.slices] =
        (km_slice_head){(int32_t)at.steps, (int32_t)steps << 3 | __builtin_ctz((unsigned)sharing)};
    for (int64_t team = 0; team < teams; team++) {
        const struct item item = team / sharing < count ? items[team / sharing] : (struct item){0};
        for (int32_t i = 0; i < height; i++)
            slices->rows[(at.slices * height + i) * teams + team] =
                i < item.rows && team % sharing == sharing - 1 ? item.target + i * item.target_step
                                                               : -1;
        for (int64_t step = 0, j = team % sharing; step < steps; step++, j += sharing) {
            const int64_t slot = (at.steps + step) * teams + team;
            slices->columns[slot] =
                j < item.length ? builder->panels->columns[item.first + j] : builder->shape.padding;
            for (int64_t i = 0; i < height; i++)
                km_place_value(&builder->values,
                               j < item.length ? (item.first + j) * height + i : -1, slices->values,
                               slot * height + i);
        }
    }
}

/* Sorts and measures a window, or with `writes`, writes it from `at` on. Returns where it ends. */
static struct size slice_window(const struct builder *builder, int64_t window, bool writes,
                                struct size at)
{
    const km_slice_shape shape = builder->shape;
    struct item *items = builder->items + window * builder->window,
                *end =
                    builder->items + KM_LESSER((window + 1) * builder->window, builder->item_count);
    if (!writes && shape.teams > 1)
        sort_window(builder, items, end - items);
    while (items < end) {
        int sharing = 1;
        while (sharing < shape.most_sharing && sharing * shape.depth < items->length)
            sharing *= 2;
        const int64_t count = KM_LESSER(shape.teams / sharing, end - items);
        if (writes)
            write_slice(builder, items, count, sharing, at);
        at = (struct size){at.slices + 1, at.steps + km_divide_up(items->length, sharing)};
        items += count;
    }
    return at;
}

static km_status allocate(km_pool *pool, const struct builder *builder, struct size size,
                          km_error *error)
{
    km_panel_slices *slices = builder->slices;
    const int64_t teams = builder->shape.teams, height = builder->panels->height;
    slices->count = size.slices;
    slices->steps = size.steps;
    KM_TRY(km_check_offsets(KM_GREATER(KM_GREATER(size.slices, size.steps), slices->buffer_rows),
                            error));
    KM_TAKE(pool, slices->heads, size.slices, error);
    KM_TAKE(pool, slices->rows, size.slices * teams * height + KM_SLICES_SLACK, error);
    KM_TAKE(pool, slices->columns, size.steps * teams + KM_SLICES_SLACK, error);
    memset(slices->rows + size.slices * teams * height, 0, KM_SLICES_SLACK * sizeof(int32_t));
    memset(slices->columns + size.steps * teams, 0, KM_SLICES_SLACK * sizeof(int32_t));
    KM_TAKE_SIZED(pool, slices->values, size.steps * teams * height, builder->values.value_bytes,
                  error);
    return KM_OK;
}

static km_status lay_out(km_pool *pool, km_pool *scratch, struct builder *builder, km_error *error)
{
    const bool is_large = builder->panels->offsets[builder->panels->count] > KM_PARALLEL_ENTRIES;
    struct size *starts = NULL;
    KM_TRY(list_items(pool, scratch, builder, error));
    const int64_t windows = km_divide_up(builder->item_count, builder->window);
    KM_TAKE(scratch, starts, windows + 1, error);
    starts[0] = (struct size){0};
#pragma omp parallel for if (is_large)
    for (int64_t window = 0; window < windows; window++)
        starts[window + 1] = slice_window(builder, window, false, (struct size){0});
    for (struct size *start = starts; start < starts + windows; start++)
        start[1] = (struct size){start->slices + start[1].slices, start->steps + start[1].steps};
    KM_TRY(allocate(pool, builder, starts[windows], error));
#pragma omp parallel for if (is_large)
    for (int64_t window = 0; window < windows; window++)
        (void)slice_window(builder, window, true, starts[window]);
    return KM_OK;
}

km_status km_panel_slices_build(km_pool *pool, const km_spmv *matrix, int height,
                                km_slice_shape shape, km_panel_slices *slices, km_error *error)
{
    km_pool scratch = {0};
    km_panels panels;
    km_status status = km_panels_build(&scratch, matrix, height, &panels, error);
    struct builder builder = {&panels,
                              {.value_bytes = matrix->value_bytes, .values = panels.values},
                              shape,
                              KM_GREATER(shape.most_sharing * shape.depth, KM_LONG_PANEL),
                              (int64_t)shape.teams * KM_WINDOW_SLICES,
                              .slices = slices};
    *slices = (km_panel_slices){0};
    if (status == KM_OK)
        status =
            km_order_panels(&scratch, &panels, matrix->cols, shape.order, &builder.order, error);
    if (status == KM_OK)
        status = lay_out(pool, &scratch, &builder, error);
    km_pool_free(&scratch);
    return status;
}
