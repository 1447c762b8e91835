/* Converts to packed CSR. The host only chooses where chunks start, and the device reads the
 * entries. */
#include "spmv/packed_csr.h"

enum {
    MOST_ROWS = 992, /* with up to 31 before the first, they have a bit each in 32 words */
    LONGEST_WHOLE_ROW = KM_PACKED_CHUNK / 2,
    VECTOR_BYTES = 16,
    UNIT_BYTES = 32
};

/* The host's form of an int2. */
struct pair {
    int32_t x, y;
};

/* Where the chunk after the one at (row, entry) starts: after the last row that fits, or within the
 * next if that is long. */
static struct pair next_start(const km_spmv *matrix, struct pair start)
{
    const int64_t entry_limit = (int64_t)start.y + KM_PACKED_CHUNK,
                  row_limit = KM_LESSER((int64_t)start.x + MOST_ROWS, matrix->rows);
    int64_t row = start.x;
    for (int64_t high = row_limit; row < high;) {
        const int64_t middle = (row + high + 1) / 2;
        if (matrix->row_offsets[middle] <= entry_limit)
            row = middle;
        else
            high = middle - 1;
    }
    const bool cuts_row = row < row_limit && km_row_length(matrix, row) > LONGEST_WHOLE_ROW;
    return (struct pair){(int32_t)row,
                         (int32_t)(cuts_row ? entry_limit : matrix->row_offsets[row])};
}

static void note_split(km_packed_csr *packed, int32_t row)
{
    if (!packed->split_count || packed->splits[packed->split_count - 1].x != row)
        packed->splits[packed->split_count++] = (km_quad){row, (int32_t)packed->chunks, 0, 0};
    packed->splits[packed->split_count - 1].z++;
}

static km_status cut_into_chunks(km_gpu_task *task, km_packed_csr *packed, km_gpu_argument *starts,
                                 km_error *error)
{
    const km_spmv *matrix = km_matrix_of(task);
    const int64_t most_chunks = matrix->nnz / LONGEST_WHOLE_ROW + matrix->rows / MOST_ROWS + 1;
    struct pair *list = NULL;
    KM_TAKE(&task->pool, list, most_chunks + 1, error);
    KM_TAKE(&task->pool, packed->splits, most_chunks, error);
    for (list[0] = (struct pair){0, 0}; list[packed->chunks].x < matrix->rows; packed->chunks++) {
        const struct pair next = list[packed->chunks + 1] =
            next_start(matrix, list[packed->chunks]);
        if (next.y > matrix->row_offsets[next.x])
            note_split(packed, next.x);
    }
    *starts = KM_UPLOAD(task, list, packed->chunks + 1);
    return task->status;
}

static km_status sum_counts(km_gpu_task *task, void *buffer, int64_t length, int64_t *total)
{
    int32_t *counts = NULL;
    const uint64_t bytes = (uint64_t)length * sizeof *counts;
    KM_TAKE(&task->pool, counts, length, task->error);
    KM_TRY(km_gpu_read(task->gpu, buffer, counts, bytes, task->error));
    for (int64_t i = 0; i < length; i++) {
        const int32_t count = counts[i];
        counts[i] = (int32_t)*total;
        *total += count;
    }
    KM_TRY(km_check_offsets(*total, task->error));
    return km_gpu_write(task->gpu, buffer, counts, bytes, task->error);
}

int64_t km_sum_counts_before(km_gpu_task *task, km_gpu_argument counts, int64_t length)
{
    int64_t total = 0;
    if (task->status == KM_OK)
        task->status = sum_counts(task, counts.buffer, length, &total);
    return total;
}

km_status km_pack_csr(km_gpu_task *task, km_gpu_csr csr, int64_t cols, km_packed_csr *packed,
                      km_error *error)
{
    km_gpu_argument starts;
    *packed = (km_packed_csr){0};
    KM_TRY(cut_into_chunks(task, packed, &starts, error));
    const int64_t chunks = packed->chunks, groups = km_gpu_groups_for(task, chunks + 1);
    const km_gpu_argument vectors = km_gpu_upload(task, NULL, chunks, sizeof(int32_t)),
                          units = km_gpu_upload(task, NULL, chunks, sizeof(int32_t));
#define CSR_ARGUMENTS KM_INT(chunks), KM_INT(cols), starts, csr.offsets, csr.columns
    km_gpu_launch_now(task, (km_gpu_launch){"pack_csr", "measure_chunks", groups,
                                            KM_ARGUMENTS(CSR_ARGUMENTS, vectors, units)});
    const int64_t vector_count = km_sum_counts_before(task, vectors, chunks),
                  unit_count = km_sum_counts_before(task, units, chunks);

    packed->headers = km_gpu_upload(task, NULL, chunks + 1, sizeof(km_quad));
    packed->records = km_gpu_upload(task, NULL, unit_count, UNIT_BYTES);
    km_gpu_launch_now(task, (km_gpu_launch){"pack_csr", "pack_records", groups,
                                            KM_ARGUMENTS(CSR_ARGUMENTS, vectors, units,
                                                         packed->headers, packed->records)});
    km_gpu_discard(task, units);
    km_gpu_discard(task, csr.offsets);
    km_gpu_discard(task, csr.columns);

    packed->values = km_gpu_upload(task, NULL, vector_count, VECTOR_BYTES);
    km_gpu_launch_now(task,
                      (km_gpu_launch){"pack_csr", "pack_values", chunks,
                                      KM_ARGUMENTS(starts, vectors, csr.values, packed->values)});
    km_gpu_discard(task, csr.values);
    km_gpu_discard(task, starts);
    km_gpu_discard(task, vectors);
    packed->carries =
        km_gpu_upload(task, NULL, packed->split_count ? chunks : 0, km_gpu_sum_bytes(task));
    return task->status;
}
