/* Row blocks: tiles of whole rows, of one size, so that a group finds its entries without a lookup.
 *
 * A tile's entries are sorted by column, which lets neighbouring threads share lines of x. An index
 * is column << 12 | the entry's place among the tile's products; beyond 2^20 columns, the high bits
 * have an array of their own. A tile is (first row, first job, jobs); row_blocks.cl has
 * the jobs, which are listed largest team first, so that each team is aligned. */
#include "spmv/kernels.h"

enum { MOST_ENTRIES = 2048, MOST_ROWS = 2048, PLACE_BITS = 12, JOB_DEPTH = 8 };

struct builder {
    const km_spmv *matrix;
    int64_t size; /* entries of a tile */
    int64_t count, job_count;
    km_quad *tiles; /* w is the row after the last */
    uint32_t *jobs, *indices;
    uint16_t *high;
    void *values;
};

/* -1 for a long row, which the tiles leave out. */
static int lane_bits_of(const km_spmv *matrix, int64_t row)
{
    return km_row_length(matrix, row) > KM_LONG_ROW
               ? -1
               : km_lane_bits(km_row_length(matrix, row), JOB_DEPTH);
}

/* Only counts the tiles, until their array is allocated. */
static void cut(struct builder *builder)
{
    const km_spmv *matrix = builder->matrix;
    builder->count = builder->job_count = 0;
    for (int64_t row = 0; row < matrix->rows;) {
        km_quad tile = {(int32_t)row, (int32_t)builder->job_count, 0, 0};
        for (int64_t entries = 0; row < matrix->rows && row - tile.x < MOST_ROWS; row++) {
            const int bits = lane_bits_of(matrix, row);
            if (bits >= 0 && (entries += km_row_length(matrix, row)) > builder->size)
                break;
            tile.z += bits < 0 ? 0 : 1 << bits;
        }
        tile.w = (int32_t)row;
        if (builder->tiles && tile.z)
            builder->tiles[builder->count] = tile;
        builder->count += tile.z > 0;
        builder->job_count += tile.z;
    }
}

/* Also lists the entry at each place. Returns their number. */
static int64_t write_jobs(const struct builder *builder, km_quad tile, int64_t *entries)
{
    const km_spmv *matrix = builder->matrix;
    uint32_t starts[7] = {0}, place = 0;
    for (int32_t row = tile.x; row < tile.w; row++)
        for (int bits = lane_bits_of(matrix, row), smaller = 0; smaller < bits; smaller++)
            starts[smaller] += 1U << bits;
    for (int32_t row = tile.x; row < tile.w; row++) {
        const int bits = lane_bits_of(matrix, row);
        if (bits < 0)
            continue;
        for (uint32_t lane = 0; lane < 1U << bits; lane++)
            builder->jobs[tile.y + (int64_t)starts[bits]++] =
                (uint32_t)(row - tile.x) << 20 | (place + lane) << 8 |
                (uint32_t)km_divide_up(km_row_length(matrix, row) - lane, 1 << bits) << 3 |
                (uint32_t)bits;
        for (int64_t k = matrix->row_offsets[row]; k < matrix->row_offsets[row + 1]; k++)
            entries[place++] = k;
    }
    return place;
}

/* Padding multiplies the last column by 0, into a place that no job reads. */
static void fill(const struct builder *builder, int64_t number)
{
    const km_spmv *matrix = builder->matrix;
    int64_t entries[MOST_ENTRIES];
    uint64_t room[2 * MOST_ENTRIES], item = 0;
    const int64_t count = write_jobs(builder, builder->tiles[number], entries);
    for (int64_t place = 0; place < count; place++)
        room[place] = (uint64_t)matrix->columns[entries[place]] << 32 | (uint64_t)place;
    const uint64_t *sorted = km_radix_sort(room, room + count, count, (uint32_t)matrix->cols);
    for (int64_t i = 0, at = number * builder->size; i < builder->size; i++, at++) {
        item = i < count ? sorted[i] : item >> 32 << 32 | (uint64_t)i;
        builder->indices[at] = (uint32_t)(item >> 32) << PLACE_BITS | (uint32_t)item;
        if (builder->high)
            builder->high[at] = (uint16_t)(item >> (64 - PLACE_BITS));
        km_place_value(matrix, i < count ? entries[(uint32_t)item] : -1, builder->values, at);
    }
}

static km_status build(km_gpu_task *task, km_error *error)
{
    static const char *const names[2][2] = {{"row_blocks_4", "row_blocks_8"},
                                            {"wide_row_blocks_4", "wide_row_blocks_8"}};
    const int depth = km_choice_number(task->request, "depth");
    struct builder builder = {.matrix = km_matrix_of(task),
                              .size = (int64_t)depth * task->gpu->group};
    const bool wide = builder.matrix->cols > 1 << (32 - PLACE_BITS);
    if (builder.size < KM_LONG_ROW)
        return KM_FAIL(error, KM_UNSUPPORTED,
                       "the device's groups are too small for tiles of %d entries", KM_LONG_ROW);
    cut(&builder);
    const int64_t slots = builder.count * builder.size;
    KM_TRY(km_check_offsets(KM_GREATER(builder.job_count, builder.matrix->rows), error));
    KM_TAKE(&task->pool, builder.tiles, builder.count, error);
    KM_TAKE(&task->pool, builder.jobs, builder.job_count, error);
    KM_TAKE(&task->pool, builder.indices, slots, error);
    KM_TAKE_SIZED(&task->pool, builder.values, slots, task->value_bytes, error);
    if (wide)
        KM_TAKE(&task->pool, builder.high, slots, error);
    cut(&builder);
#pragma omp parallel for if (slots > KM_PARALLEL_ENTRIES)
    for (int64_t i = 0; i < builder.count; i++)
        fill(&builder, i);
    return km_gpu_launch_with_pieces(
        task, KM_LONG_ROW,
        (km_gpu_launch){"row_blocks", names[wide][depth == 8], builder.count,
                        .local_bytes = km_gpu_scratch(task, depth + 1),
                        .starts_early = km_option_of(task->request, "early"),
                        KM_ARGUMENTS(KM_UPLOAD(task, builder.tiles, builder.count),
                                     KM_UPLOAD(task, builder.jobs, builder.job_count),
                                     KM_UPLOAD(task, builder.indices, slots),
                                     KM_UPLOAD(task, builder.high, wide ? slots : 0),
                                     KM_UPLOAD_VALUES(task, builder.values, slots), task->input,
                                     KM_GPU_OUTPUT(task))},
        error);
}

static const km_option depth =
    KM_CHOICE_OPTION("depth", "4", KM_WORDS("4", "8"), "entries a thread", "4", "8");

const km_kernel km_gpu_row_blocks =
    KM_GPU_SPMV(build, .name = "row_blocks", .help = "tiles of rows in one launch, long rows split",
                .options = KM_OPTIONS(&depth, &km_early_option));
