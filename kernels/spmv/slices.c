/* Packed slices: SELL with as few bytes of index as the matrix allows.
 *
 * A slice is 32 lanes by `width` steps. Its columns are offsets from its first, in 16 bits where
 * they fit, and slices with equal offsets share one copy, which then stays in cache: a stencil or
 * a regular mesh streams its values alone. With sorted rows, a row gets as many lanes as leave
 * each about `depth` entries. The kernel reads a slice as
 * (first value / 32, first index / 32, first column, width << 4 | narrow << 3 | log2 of lanes). */
#include "spmv/kernels.h"

enum { LANES = 32, NARROW_PADDING = 0xffff };

struct slice {
    int64_t first; /* position in the order of rows */
    int32_t rows, lane_bits, width, base;
    bool narrow;
    uint64_t hash;
    int64_t owner; /* the first slice with the same offsets */
};

struct builder {
    km_gpu_task *task;
    const km_spmv *matrix;
    int32_t *order; /* NULL if rows keep theirs */
    struct slice *slices;
    int64_t longest_kept, count, padded_count;
    int64_t steps, narrow_steps, wide_steps;
    km_quad *heads;
    int32_t *rows, *wide;
    uint16_t *narrow;
    void *values;
};

static int64_t row_at(const struct builder *builder, int64_t position)
{
    return builder->order ? builder->order[position] : position;
}

/* The entries of one lane: from `first`, `stride` apart, up to `end`. */
struct lane {
    int64_t first, stride, end;
};

static struct lane lane_of(const struct builder *builder, const struct slice *slice, int lane)
{
    const int lanes = 1 << slice->lane_bits;
    if (lane >> slice->lane_bits >= slice->rows)
        return (struct lane){0, 1, 0};
    const int64_t *range =
        builder->matrix->row_offsets + row_at(builder, slice->first + (lane >> slice->lane_bits));
    return (struct lane){range[0] + (lane & (lanes - 1)), lanes, range[1]};
}

/* Only counts the slices, until their array is allocated. No slice crosses the end of a window. */
static void cut(struct builder *builder, int64_t window, int64_t depth)
{
    const km_spmv *matrix = builder->matrix;
    builder->count = 0;
    for (int64_t position = 0; position < matrix->rows;) {
        const int64_t longest =
            builder->order ? km_row_length(matrix, builder->order[position]) : 0;
        const int64_t end = builder->order
                                ? KM_LESSER(km_round_up(position + 1, window), matrix->rows)
                                : matrix->rows;
        const int bits = km_lane_bits(longest, depth),
                  rows = longest > builder->longest_kept
                             ? 1
                             : (int)KM_LESSER(LANES >> bits, end - position);
        if (longest <= builder->longest_kept && builder->slices)
            builder->slices[builder->count] =
                (struct slice){.first = position, .rows = rows, .lane_bits = bits};
        builder->count += longest <= builder->longest_kept;
        position += rows;
    }
}

/* Sets a slice's width, base and hash. Slices with equal hashes most likely have the same offsets.
 */
static void measure_slice(const struct builder *builder, struct slice *slice)
{
    const km_spmv *matrix = builder->matrix;
    int64_t least = matrix->cols, most = 0, longest = 0;
    for (int i = 0; i < slice->rows; i++) {
        const int64_t *range = matrix->row_offsets + row_at(builder, slice->first + i);
        if (range[0] == range[1])
            continue;
        longest = KM_GREATER(longest, range[1] - range[0]);
        least = KM_LESSER(least, matrix->columns[range[0]]);
        most = KM_GREATER(most, matrix->columns[range[1] - 1]);
    }
    slice->width = (int32_t)km_divide_up(longest, 1 << slice->lane_bits);
    slice->base = (int32_t)(longest ? least : 0);
    slice->narrow = most - slice->base < NARROW_PADDING;
    for (int i = 0; i < slice->rows; i++) {
        const int64_t *range = matrix->row_offsets + row_at(builder, slice->first + i);
        uint64_t sum = 1;
        for (int64_t k = range[0]; k < range[1]; k++)
            sum = 31 * sum + (uint64_t)(matrix->columns[k] - slice->base);
        slice->hash = (slice->hash ^ slice->hash >> 29 ^ sum) * 0x9e3779b97f4a7c15U;
    }
}

static bool same_offsets(const struct builder *builder, const struct slice *a,
                         const struct slice *b)
{
    const km_spmv *matrix = builder->matrix;
    bool same = a->rows == b->rows && a->lane_bits == b->lane_bits;
    for (int i = 0; same && i < a->rows; i++) {
        const int64_t *own = matrix->row_offsets + row_at(builder, a->first + i),
                      *other = matrix->row_offsets + row_at(builder, b->first + i);
        same = own[1] - own[0] == other[1] - other[0];
        for (int64_t k = 0; same && k < own[1] - own[0]; k++)
            same = matrix->columns[own[0] + k] - a->base == matrix->columns[other[0] + k] - b->base;
    }
    return same;
}

static km_status find_owners(struct builder *builder, km_error *error)
{
    enum { TABLE_BITS = 16 };
    struct slice *slices = builder->slices;
    int32_t *table = NULL;
    KM_TAKE(&builder->task->pool, table, 1 << TABLE_BITS, error);
    memset(table, 0, sizeof *table << TABLE_BITS);
#pragma omp parallel for schedule(dynamic, 256) if (builder->matrix->nnz > KM_PARALLEL_ENTRIES)
    for (int64_t i = 0; i < builder->count; i++)
        measure_slice(builder, &slices[i]);
    for (int64_t i = 0; i < builder->count; i++) {
        int32_t *known = &table[slices[i].hash >> (64 - TABLE_BITS)];
        if (slices[*known].hash != slices[i].hash)
            *known = (int32_t)i;
        slices[i].owner = *known;
    }
#pragma omp parallel for schedule(dynamic, 256) if (builder->matrix->nnz > KM_PARALLEL_ENTRIES)
    for (int64_t i = 0; i < builder->count; i++)
        if (slices[i].owner != i && !same_offsets(builder, &slices[i], &slices[slices[i].owner]))
            slices[i].owner = i;
    return KM_OK;
}

static void write_heads(struct builder *builder)
{
    memset(builder->heads, 0, (size_t)builder->padded_count * sizeof(km_quad));
    for (int64_t i = 0; i < builder->count; i++) {
        const struct slice *slice = &builder->slices[i];
        int64_t *index_steps = slice->narrow ? &builder->narrow_steps : &builder->wide_steps;
        builder->heads[i] =
            (km_quad){(int32_t)builder->steps,
                      slice->owner == i ? (int32_t)*index_steps : builder->heads[slice->owner].y,
                      slice->base, slice->width << 4 | slice->narrow << 3 | slice->lane_bits};
        *index_steps += slice->owner == i ? slice->width : 0;
        builder->steps += slice->width;
    }
}

static void fill(const struct builder *builder, int64_t number)
{
    const struct slice *slice =
        number < builder->count ? &builder->slices[number] : &(struct slice){0};
    const km_quad head = builder->heads[number];
    for (int i = 0; i < LANES; i++) {
        const struct lane lane = lane_of(builder, slice, i);
        const bool leads = i % (1 << slice->lane_bits) == 0 && i >> slice->lane_bits < slice->rows;
        if (builder->order)
            builder->rows[number * LANES + i] =
                leads ? builder->order[slice->first + (i >> slice->lane_bits)] : -1;
        for (int64_t step = 0, k = lane.first; step < slice->width; step++, k += lane.stride) {
            const int32_t offset = k < lane.end ? builder->matrix->columns[k] - slice->base : -1;
            km_place_value(builder->matrix, k < lane.end ? k : -1, builder->values,
                           (head.x + step) * LANES + i);
            if (slice->owner == number && slice->narrow)
                builder->narrow[(head.y + step) * LANES + i] = (uint16_t)offset;
            else if (slice->owner == number)
                builder->wide[(head.y + step) * LANES + i] = offset;
        }
    }
}

static km_status lay_out(struct builder *builder, km_error *error)
{
    km_gpu_task *task = builder->task;
    const int64_t window = km_option_of(task->request, "window"),
                  depth = km_option_of(task->request, "depth");
    builder->longest_kept = KM_GREATER(KM_LONG_ROW, LANES * depth);
    if (window > 1)
        KM_TRY(km_order_rows(&task->pool, builder->matrix, window, &builder->order, error));
    cut(builder, window, depth);
    builder->padded_count = km_round_up(builder->count, task->gpu->group / LANES);
    KM_TRY(km_check_offsets(builder->padded_count * LANES, error));
    KM_TAKE(&task->pool, builder->slices, builder->count, error);
    KM_TAKE(&task->pool, builder->heads, builder->padded_count, error);
    cut(builder, window, depth);
    KM_TRY(find_owners(builder, error));
    for (int64_t i = 0; i < builder->count; i++)
        KM_TRY(km_check_offsets((int64_t)builder->slices[i].width * LANES, error));
    write_heads(builder);
    KM_TRY(km_check_offsets(builder->steps, error));
    return builder->order ? KM_OK
                          : km_check_padding(task->request, (double)builder->steps * LANES, error);
}

static km_status launch(const struct builder *builder, km_error *error)
{
    static const char *const names[2][2] = {{"plain_slices_4", "plain_slices_8"},
                                            {"sorted_slices_4", "sorted_slices_8"}};
    km_gpu_task *task = builder->task;
    const int64_t lanes = builder->padded_count * LANES;
    const km_gpu_launch launch = {
        "slices",
        names[builder->order != NULL][km_option_of(task->request, "depth") > 4],
        km_gpu_groups_for(task, lanes),
        .local_bytes = km_gpu_scratch(task, builder->order != NULL),
        .starts_early = km_option_of(task->request, "early"),
        KM_ARGUMENTS(builder->order ? KM_UPLOAD(task, builder->rows, lanes)
                                    : KM_INT(builder->matrix->rows),
                     KM_UPLOAD(task, builder->heads, builder->padded_count),
                     KM_UPLOAD(task, builder->narrow, builder->narrow_steps * LANES),
                     KM_UPLOAD(task, builder->wide, builder->wide_steps * LANES),
                     KM_UPLOAD_VALUES(task, builder->values, builder->steps * LANES), task->input,
                     KM_GPU_OUTPUT(task))};
    return builder->order ? km_gpu_launch_with_pieces(task, builder->longest_kept, launch, error)
                          : km_gpu_add_launch(task, launch);
}

static km_status build(km_gpu_task *task, km_error *error)
{
    struct builder builder = {.task = task, .matrix = km_matrix_of(task)};
    KM_TRY(lay_out(&builder, error));
    KM_TAKE(&task->pool, builder.rows, builder.order ? builder.padded_count * LANES : 0, error);
    KM_TAKE(&task->pool, builder.narrow, builder.narrow_steps * LANES, error);
    KM_TAKE(&task->pool, builder.wide, builder.wide_steps * LANES, error);
    KM_TAKE_SIZED(&task->pool, builder.values, builder.steps * LANES, task->value_bytes, error);
#pragma omp parallel for schedule(dynamic, 256) if (builder.matrix->nnz > KM_PARALLEL_ENTRIES)
    for (int64_t i = 0; i < builder.padded_count; i++)
        fill(&builder, i);
    return launch(&builder, error);
}

static const km_option depth = KM_INTEGER_OPTION(
    "depth", "8", 1, 512, "entries a thread; up to 8 are loaded at once", "4", "100");

const km_kernel km_gpu_slices = KM_GPU_TYPED_SPMV(
    build, .name = "slices", .help = "slices with narrow or shared indices",
    .options = KM_OPTIONS(&km_window_option, &depth, &km_early_option, &km_max_padding_option));
