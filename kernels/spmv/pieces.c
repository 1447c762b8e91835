/* Cuts long rows into pieces, one for each group. common.cl has the format. */
#include "spmv/kernels.h"

enum { PIECE_DEPTH = 8 };

const km_option km_early_option = KM_INTEGER_OPTION(
    "early", "1", 0, 1,
    "on CUDA from Hopper on, 1 lets a launch load the matrix while the kernel before it ends",
    NULL);

struct pieces {
    int64_t longest_kept, count, slots, entries;
    km_quad *pieces, *splits;
    int32_t *columns;
    char *values;
    uint32_t *arrivals;
};

static void write_row(const km_spmv *matrix, int64_t row, int64_t parts, const struct pieces *cut)
{
    const int64_t first = matrix->row_offsets[row], length = km_row_length(matrix, row),
                  size = km_round_up(km_divide_up(length, parts), 32);
    memcpy(cut->columns + cut->entries, matrix->columns + first, (size_t)length * sizeof(int32_t));
    memcpy(cut->values + cut->entries * matrix->value_bytes,
           (const char *)matrix->values + first * matrix->value_bytes,
           (size_t)length * matrix->value_bytes);
    for (int64_t part = 0; part < parts; part++) {
        cut->pieces[cut->count + part] =
            (km_quad){(int32_t)row, (int32_t)(cut->entries + part * size),
                      (int32_t)KM_LESSER(size, length - part * size),
                      parts > 1 ? (int32_t)(cut->slots + part) : -1};
        if (parts > 1) {
            cut->splits[cut->slots + part] =
                (km_quad){(int32_t)row, (int32_t)cut->slots, (int32_t)parts, 0};
            cut->arrivals[cut->slots + part] = 0;
        }
    }
}

/* Only counts the pieces, until their arrays are allocated. Each row starts on a multiple of 32. */
static void cut_rows(const km_gpu_task *task, struct pieces *cut)
{
    const km_spmv *matrix = km_matrix_of(task);
    cut->count = cut->slots = cut->entries = 0;
    for (int64_t row = 0; row < matrix->rows; row++) {
        const int64_t length = km_row_length(matrix, row);
        if (length <= cut->longest_kept)
            continue;
        const int64_t parts = km_divide_up(length, (int64_t)task->gpu->group * PIECE_DEPTH);
        if (cut->pieces)
            write_row(matrix, row, parts, cut);
        cut->count += parts;
        cut->slots += parts > 1 ? parts : 0;
        cut->entries += km_round_up(length, 32);
    }
}

km_status km_gpu_launch_with_pieces(km_gpu_task *task, int64_t longest_kept, km_gpu_launch launch,
                                    km_error *error)
{
    struct pieces cut = {.longest_kept = longest_kept};
    cut_rows(task, &cut);
    KM_TRY(km_check_offsets(cut.entries, error));
    KM_TAKE(&task->pool, cut.pieces, cut.count, error);
    KM_TAKE(&task->pool, cut.splits, cut.slots, error);
    KM_TAKE(&task->pool, cut.arrivals, cut.slots, error);
    KM_TAKE(&task->pool, cut.columns, cut.entries, error);
    KM_TAKE(&task->pool, cut.values, cut.entries * task->value_bytes, error);
    if (cut.count)
        cut_rows(task, &cut);
    const km_gpu_argument splits = KM_UPLOAD(task, cut.splits, cut.slots),
                          sums = km_gpu_upload(task, NULL, cut.slots, km_gpu_sum_bytes(task));
    const km_gpu_argument own[KM_PIECE_ARGUMENTS] = {
        KM_INT(cut.count),
        KM_UPLOAD(task, cut.pieces, cut.count),
        splits,
        KM_UPLOAD(task, cut.columns, cut.entries),
        KM_UPLOAD_VALUES(task, cut.values, cut.entries),
        sums,
        KM_UPLOAD(task, cut.arrivals, cut.slots)};
    memmove(launch.arguments + KM_PIECE_ARGUMENTS, launch.arguments,
            sizeof launch.arguments - sizeof own);
    memcpy(launch.arguments, own, sizeof own);
    launch.groups += cut.count;
    KM_TRY(km_gpu_add_launch(task, launch));
    return km_gpu_add_launch(
        task, (km_gpu_launch){"pieces", "sum_pieces", task->gpu->groups_can_meet ? 0 : cut.slots,
                              .local_bytes = km_gpu_scratch(task, 1),
                              KM_ARGUMENTS(splits, sums, KM_GPU_OUTPUT(task))});
}

int64_t km_move_long_splits_first(km_quad *splits, int64_t count, int few)
{
    int64_t long_count = 0;
    for (int64_t i = 0; i < count; i++) {
        const km_quad split = splits[i];
        if (split.z <= few)
            continue;
        splits[i] = splits[long_count];
        splits[long_count++] = split;
    }
    return long_count;
}
