/* sell, slices and blocks: shares the rows among the threads, to convert and to multiply. */
#include "packer.h"

enum { SPLIT_ROW = 2048 };
/* A thread whose share of the matrix is larger waits for memory, and has time for more loads. */
enum { CACHED_BYTES = 8 << 20 };

/* Entries and rows cost about the same bytes, so the merge path balances them. */
static km_path_point start_of(const km_cpu_task *task, km_features features, int thread)
{
    const km_spmv *matrix = km_matrix_of(task);
    km_path_point point =
        km_merge_path(matrix, km_share(task, thread, matrix->rows + matrix->nnz, 1));
    if (point.row == matrix->rows ||
        (features != KM_SELL && km_row_length(matrix, point.row) >= SPLIT_ROW))
        return point;
    return (km_path_point){point.row, matrix->row_offsets[point.row]};
}

static void pack_stretch(km_packer *packer, int64_t row, int64_t entry, int64_t end,
                         km_unit_ending ending)
{
    km_pack_long_row(packer, (km_group){entry, (int32_t)row, 1, (int32_t)(end - entry)}, ending);
}

static void pack_share(km_packer *packer, km_path_point start, km_path_point end)
{
    const km_spmv *matrix = packer->matrix;
    const int64_t items = end.entry - start.entry + end.row - start.row;
    int64_t row = start.row;
    packer->chunk_bytes = items * (matrix->value_bytes + 4) + (4 << 10);
    packer->cost_between_cuts = packer->chunk_bytes / KM_MOST_CUTS * 3 / 2;
    if (packer->pool)
        km_open_stream(packer, start.entry > matrix->row_offsets[row] ? row : -1);
    if (row < end.row && start.entry > matrix->row_offsets[row]) {
        pack_stretch(packer, row, start.entry, matrix->row_offsets[row + 1], KM_SUMMED);
        row++;
    }
    km_pack_rows(packer, row, end.row);
    if (end.entry > KM_GREATER(matrix->row_offsets[end.row], start.entry))
        pack_stretch(packer, end.row, KM_GREATER(matrix->row_offsets[end.row], start.entry),
                     end.entry, KM_CARRIED);
}

/* Each of `packers` starts as a copy of `model`. */
static km_status pack(const km_cpu_task *task, km_packer model, km_packer *packers, km_error *error)
{
    const int64_t room =
        2 * km_round_up(KM_LESSER(model.window, model.matrix->rows), KM_MOST_LANES);
    km_pool scratch = {0};
    KM_TAKE(&scratch, model.groups, room * task->threads, error);
    model.keys = km_pool_take(&scratch, room * task->threads, sizeof *model.keys);
    const int64_t lines = model.has_hints ? KM_SECOND_LEVEL_LINES : 0;
    model.cached_lines = km_pool_take(&scratch, lines * task->threads, sizeof *model.cached_lines);
    const km_status status = km_pool_status(&scratch, error);
#pragma omp parallel for
    for (int thread = 0; thread < (status == KM_OK ? task->threads : 0); thread++) {
        km_packer packer = model; /* on the stack, it shares no cache line with another's */
        packer.groups += room * thread;
        packer.keys += room * thread;
        packer.cached_lines += lines * thread;
        memset(packer.cached_lines, 0, (size_t)lines * sizeof *packer.cached_lines);
        pack_share(&packer, start_of(task, model.features, thread),
                   start_of(task, model.features, thread + 1));
        packers[thread] = packer;
    }
    km_pool_free(&scratch);
    return status;
}

static km_status check_padding(const km_cpu_task *task, km_packer model, km_packer *packers,
                               km_error *error)
{
    double slots = 0;
    model.pool = NULL;
    KM_TRY(pack(task, model, packers, error));
    for (int thread = 0; thread < task->threads; thread++)
        slots += (double)packers[thread].slots;
    return km_check_padding(task->request, slots, error);
}

static km_status convert(km_cpu_task *task, km_packer model, km_packer *packers, km_error *error)
{
    km_cut *starts = NULL;
    km_stream_share *shares = NULL;
    if (model.features == KM_SELL)
        KM_TRY(check_padding(task, model, packers, error));
    KM_TRY(pack(task, model, packers, error));
    KM_TRY(km_pool_status(&task->pool, error));
    KM_TAKE(&task->pool, starts, 2 * (task->threads + 1), error);
    KM_TAKE(&task->pool, shares, task->threads, error);
    km_share_streams(packers, task->threads, starts, shares);
    for (int thread = 0; thread < task->threads; thread++)
        task->carries_used |= shares[thread].carried_row >= 0;
    task->format = shares;
    return KM_OK;
}

static km_status build(km_cpu_task *task, km_features features, int64_t window, km_setup *setup,
                       km_error *error)
{
    const km_spmv *matrix = km_matrix_of(task);
    const bool is_cached = !km_is_cold(task->request) &&
                           matrix->nnz * matrix->value_bytes / task->threads < CACHED_BYTES;
    const km_packer model = {.matrix = matrix,
                             .features = features,
                             .lanes = KM_LINE_BYTES / (int)matrix->value_bytes,
                             .window = window,
                             .load_cost = is_cached ? 3 : 1,
                             .has_hints = !is_cached && features != KM_SELL,
                             .pool = &task->pool};
    km_pool scratch = {0};
    km_packer *packers = NULL;
    KM_TAKE(&scratch, packers, task->threads, error);
    const km_status status = convert(task, model, packers, error);
    km_pool_free(&scratch);
    return status == KM_OK ? km_choose_gather(task, setup, error) : status;
}

static km_status build_sell(km_cpu_task *task, km_setup *setup, km_error *error)
{
    return build(task, KM_SELL, km_option_of(task->request, "window"), setup, error);
}

static km_status build_slices(km_cpu_task *task, km_setup *setup, km_error *error)
{
    return build(task, KM_SLICES, km_option_of(task->request, "window"), setup, error);
}

static km_status build_blocks(km_cpu_task *task, km_setup *setup, km_error *error)
{
    return build(task, KM_BLOCKS, km_option_of(task->request, "window"), setup, error);
}

const km_kernel km_cpu_sell =
    KM_OWN_SPMV(km_both_precisions, build_sell, .name = "sell",
                .help = "SELL-C-sigma: a row a lane, sorted in windows",
                .options = KM_OPTIONS(&km_threads_option, &km_isa_option, &km_gather_option,
                                      &km_fetch_option, &km_window_option, &km_max_padding_option));
const km_kernel km_cpu_slices =
    KM_OWN_SPMV(km_both_precisions, build_slices, .name = "slices",
                .help = "SELL with narrow or implicit indices, long rows split",
                .options = KM_OPTIONS(&km_threads_option, &km_isa_option, &km_gather_option,
                                      &km_fetch_option, &km_window_option));
const km_kernel km_cpu_blocks =
    KM_OWN_SPMV(km_both_precisions, build_blocks, .name = "blocks",
                .help = "slices of small dense blocks, where the matrix has them",
                .options = KM_OPTIONS(&km_threads_option, &km_isa_option, &km_gather_option,
                                      &km_fetch_option, &km_window_option));
