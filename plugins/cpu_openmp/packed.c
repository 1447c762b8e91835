/* sell, slices and blocks: shares the rows among the threads, and groups them into units. */
#include "packed.h"

enum { LONGEST_LANE = 128, SPLIT_ROW = 2048 };

struct packing {
    km_cpu_task *task;
    km_packing packing;
    km_part *parts;
    uint64_t *rooms; /* for each thread to sort a window in */
    int64_t room;
};

/* Entries and rows cost about the same bytes, so the merge path balances them. */
static km_path_point start_of(const struct packing *packing, int thread)
{
    const km_spmv *matrix = km_matrix_of(packing->task);
    km_path_point point =
        km_merge_path(matrix, km_share(packing->task, thread, matrix->rows + matrix->nnz, 1));
    if (point.row < matrix->rows &&
        (!packing->packing.compact || km_row_length(matrix, point.row) < SPLIT_ROW))
        point.entry = matrix->row_offsets[point.row];
    return point;
}

static int equal_rows(const km_spmv *matrix, int64_t row, int64_t end)
{
    const int32_t *columns = matrix->columns + matrix->row_offsets[row];
    const int64_t length = km_row_length(matrix, row);
    int rows = 1;
    while (rows < KM_MOST_BLOCK_ROWS && row + rows < end &&
           km_row_length(matrix, row + rows) == length &&
           memcmp(columns, columns + rows * length, (size_t)length * sizeof *columns) == 0)
        rows++;
    return rows;
}

/* Sorting costs a list of rows and a scattered y, so it must save a tenth of the padded entries. */
static bool is_worth_sorting(const km_packer *packer, const int32_t *rows, int64_t count)
{
    int64_t entries = 0, slots = 0;
    for (int64_t first = 0; first < count; first += packer->lanes) {
        int64_t longest = 0;
        for (int64_t i = first; i < KM_LESSER(first + packer->lanes, count); i++) {
            entries += km_row_length(packer->matrix, rows[i]);
            longest = KM_GREATER(longest, km_row_length(packer->matrix, rows[i]));
        }
        slots += longest * KM_LESSER(packer->lanes, count - first);
    }
    return packer->packing.window > 1 && 9 * slots > 10 * entries;
}

static void pack_window(km_packer *packer, int64_t first, int64_t end, uint64_t *room)
{
    const km_spmv *matrix = packer->matrix;
    int32_t *rows = (int32_t *)(room + 2 * (end - first));
    int64_t count = 0;
    for (int64_t row = first; row < end;) {
        if (km_row_length(matrix, row) <= packer->packing.longest_lane) {
            rows[count++] = (int32_t)row++;
            continue;
        }
        const int equal = equal_rows(matrix, row, end);
        km_pack_block(packer, row, equal, matrix->row_offsets[row], km_row_length(matrix, row),
                      false);
        row += equal;
    }
    if (is_worth_sorting(packer, rows, count))
        km_sort_by_length(matrix, rows, count, room);
    for (int64_t i = 0; i < count; i += packer->lanes)
        km_pack_slice(packer, first, rows + i, (int)KM_LESSER(packer->lanes, count - i));
}

static int64_t window_of(const struct packing *packing)
{
    return km_round_up(packing->packing.window, 64 / packing->task->value_bytes);
}

static void pack_part(const struct packing *packing, int thread)
{
    const km_spmv *matrix = km_matrix_of(packing->task);
    km_packer packer = {matrix, packing->packing, 64 / (int)matrix->value_bytes,
                        &packing->parts[thread]};
    const km_path_point start = start_of(packing, thread), end = start_of(packing, thread + 1);
    int64_t row = start.row;
    packer.part->unit_count = packer.part->word_count = packer.part->value_count = 0;
    if (row < end.row && start.entry > matrix->row_offsets[row]) {
        km_pack_block(&packer, row, 1, start.entry, matrix->row_offsets[row + 1] - start.entry,
                      false);
        row++;
    }
    for (; row < end.row; row += window_of(packing))
        pack_window(&packer, row, KM_LESSER(row + window_of(packing), end.row),
                    packing->rooms + packing->room * thread);
    const int64_t entry = KM_GREATER(matrix->row_offsets[end.row], start.entry);
    if (entry < end.entry)
        km_pack_block(&packer, end.row, 1, entry, end.entry - entry, true);
}

static void pack_parts(const struct packing *packing)
{
#pragma omp parallel for
    for (int thread = 0; thread < packing->task->threads; thread++)
        pack_part(packing, thread);
}

static km_status count_and_pack(const struct packing *packing, km_error *error)
{
    km_cpu_task *task = packing->task;
    double slots = 0;
    pack_parts(packing);
    for (int thread = 0; thread < task->threads; thread++) {
        slots += (double)packing->parts[thread].value_count;
        KM_TRY(km_check_offsets(packing->parts[thread].word_count / 2, error));
        task->carries_used |= start_of(packing, thread).entry >
                              km_matrix_of(task)->row_offsets[start_of(packing, thread).row];
    }
    if (!packing->packing.compact)
        KM_TRY(km_check_padding(task->request, slots, error));
    for (km_part *part = packing->parts; part < packing->parts + task->threads; part++) {
        KM_TAKE(&task->pool, part->units, part->unit_count, error);
        KM_TAKE(&task->pool, part->words, part->word_count, error);
        KM_TAKE_SIZED(&task->pool, part->values, part->value_count, task->value_bytes, error);
    }
    pack_parts(packing);
    return KM_OK;
}

static km_status build(km_cpu_task *task, km_packing features, km_setup *setup, km_error *error)
{
    struct packing packing = {.task = task, .packing = features};
    km_pool scratch = {0};
    KM_TRY(km_option_of(task->request, "gather")
               ? KM_CHOOSE_BODY(task, packed_gathers, setup, error)
               : KM_CHOOSE_BODY(task, packed, setup, error));
    KM_TAKE(&task->pool, packing.parts, task->threads, error);
    task->format = memset(packing.parts, 0, (size_t)task->threads * sizeof(km_part));
    packing.room = 3 * window_of(&packing);
    KM_TAKE(&scratch, packing.rooms, packing.room * task->threads, error);
    const km_status status = count_and_pack(&packing, error);
    km_pool_free(&scratch);
    return status;
}

static km_status build_sell(km_cpu_task *task, km_setup *setup, km_error *error)
{
    return build(task, (km_packing){km_option_of(task->request, "window"), INT32_MAX, false}, setup,
                 error);
}

static km_status build_slices(km_cpu_task *task, km_setup *setup, km_error *error)
{
    return build(task, (km_packing){km_option_of(task->request, "window"), LONGEST_LANE, true},
                 setup, error);
}

static km_status build_blocks(km_cpu_task *task, km_setup *setup, km_error *error)
{
    const int64_t window = 7680; /* a multiple of every block height, so that no block is cut */
    return build(task, (km_packing){window, 64 / task->value_bytes, true}, setup, error);
}

static const km_option gather =
    KM_CHOICE_OPTION("gather", "loads", KM_WORDS("loads", "instruction"), "how x is gathered",
                     "loads", "instruction");

const km_kernel km_cpu_sell =
    KM_CPU_SPMV(build_sell, .name = "sell", .help = "SELL-C-sigma: a row a lane, sorted in windows",
                .options = KM_OPTIONS(&km_threads_option, &km_isa_option, &gather,
                                      &km_window_option, &km_max_padding_option));
const km_kernel km_cpu_slices = KM_CPU_SPMV(
    build_slices, .name = "slices", .help = "SELL with narrow or implicit indices, long rows split",
    .options = KM_OPTIONS(&km_threads_option, &km_isa_option, &gather, &km_window_option));
const km_kernel km_cpu_blocks = KM_CPU_SPMV(
    build_blocks, .name = "blocks", .help = "dense blocks of rows that have the same columns",
    .options = KM_OPTIONS(&km_threads_option, &km_isa_option, &gather));
