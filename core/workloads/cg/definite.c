/* Makes any square matrix symmetric positive definite.
 *
 * One stays as it is if Taussky's theorem shows that it is: it is symmetric, no diagonal entry is
 * below the sum of its row's other magnitudes, and each row is linked to one where it is above.
 *
 * Any other becomes I - (127/128) D^-1/2 W D^-1/2, where W is (|A| + |A'|)/2 without its diagonal,
 * and D holds W's row sums. That is a normalized Laplacian, whose eigenvalues lie between 1/128 and
 * 2. So it fits every precision, and converges slowly enough that each step leaves its mark. */
#include "workloads/cg/cg.h"

#include "base/parallel.h"

#include <stdlib.h>

static const double coupling = 127.0 / 128;
/* Sums that differ by less than this share count as equal. */
static const double rounding = 1e-14;

static bool is_symmetric(const km_sparse_matrix *matrix, const km_matrix *transpose)
{
    bool same = !memcmp(matrix->row_offsets, transpose->row_offsets,
                        (size_t)(matrix->rows + 1) * sizeof(int64_t));
    for (int64_t k = 0; same && k < matrix->nnz; k++)
        same = matrix->columns[k] == transpose->columns[k] &&
               matrix->values[k] == transpose->values[k];
    return same;
}

/* 1, 0 or -1 as the diagonal entry is above, at or below the sum of the others' magnitudes. */
static int dominance(const km_sparse_matrix *matrix, int64_t row)
{
    double diagonal = 0, others = 0;
    for (int64_t k = matrix->row_offsets[row]; k < matrix->row_offsets[row + 1]; k++) {
        diagonal = matrix->columns[k] == row ? matrix->values[k] : diagonal;
        others += matrix->columns[k] == row ? 0 : fabs(matrix->values[k]);
    }
    if (diagonal > others * (1 + 1e6 * rounding))
        return 1;
    return diagonal >= others * (1 - rounding) ? 0 : -1;
}

/* A search from the strictly dominant rows. `queue` and `reached` have room for each row. */
static bool is_dominant(const km_sparse_matrix *matrix, int32_t *queue, bool *reached)
{
    int64_t count = 0;
    for (int32_t row = 0; row < matrix->rows; row++) {
        const int sign = dominance(matrix, row);
        if (sign < 0)
            return false;
        if ((reached[row] = sign > 0))
            queue[count++] = row;
    }
    for (int64_t i = 0; i < count; i++)
        for (int64_t k = matrix->row_offsets[queue[i]]; k < matrix->row_offsets[queue[i] + 1]; k++)
            if (matrix->values[k] != 0 && !reached[matrix->columns[k]])
                reached[queue[count++] = matrix->columns[k]] = true;
    return count == matrix->rows;
}

struct merging {
    const km_sparse_matrix *matrix;
    const km_matrix *transpose;
    km_matrix *merged;
    double *roots; /* of W's row sums */
};

/* Writes a row of W, with a 0 on the diagonal. Until the entries have room, it sets the length. */
static void merge_row(const struct merging *job, int32_t row)
{
    const km_sparse_matrix *a = job->matrix;
    const km_matrix *b = job->transpose, *merged = job->merged;
    int64_t i = a->row_offsets[row], j = b->row_offsets[row], count = 0;
    double sum = 0;
    for (int32_t diagonal = row;; count++) {
        const int32_t left = i < a->row_offsets[row + 1] ? a->columns[i] : INT32_MAX,
                      right = j < b->row_offsets[row + 1] ? b->columns[j] : INT32_MAX,
                      column = KM_MIN(KM_MIN(left, right), diagonal);
        if (column == INT32_MAX)
            break;
        const double own = left == column ? fabs(a->values[i++]) : 0,
                     mirrored = right == column ? fabs(b->values[j++]) : 0,
                     weight = column == row ? 0 : own / 2 + mirrored / 2;
        diagonal = column == row ? INT32_MAX : diagonal;
        sum += weight;
        if (merged->columns) {
            const int64_t at = merged->row_offsets[row] + count;
            merged->columns[at] = column;
            merged->values[at] = weight;
        }
    }
    job->roots[row] = sqrt(sum);
    if (!merged->columns)
        merged->row_offsets[row + 1] = count;
}

static void merge_rows(void *context, int64_t begin, int64_t end)
{
    for (int64_t row = begin; row < end; row++)
        merge_row(context, (int32_t)row);
}

static void normalize_rows(void *context, int64_t begin, int64_t end)
{
    const struct merging *job = context;
    const km_matrix *merged = job->merged;
    for (int64_t row = begin; row < end; row++)
        for (int64_t k = merged->row_offsets[row]; k < merged->row_offsets[row + 1]; k++)
            if (merged->columns[k] == row)
                merged->values[k] = 1;
            else if (merged->values[k] != 0)
                merged->values[k] =
                    -coupling *
                    (merged->values[k] / (job->roots[row] * job->roots[merged->columns[k]]));
}

/* `room` has a double for each row. */
static km_status change(const km_sparse_matrix *matrix, const km_matrix *transpose, void *room,
                        km_matrix *changed, km_error *error)
{
    struct merging job = {matrix, transpose, changed, room};
    if (is_symmetric(matrix, transpose) &&
        is_dominant(matrix, room, (bool *)((int32_t *)room + matrix->rows)))
        return KM_OK;
    KM_TRY(km_matrix_start(changed, matrix->rows, matrix->rows, error));
    km_parallel_for(matrix->rows, KM_ROW_GRAIN, merge_rows, &job);
    KM_TRY(km_matrix_allocate_entries(changed, error));
    km_parallel_for(matrix->rows, KM_ROW_GRAIN, merge_rows, &job);
    km_parallel_for(matrix->rows, KM_ROW_GRAIN, normalize_rows, &job);
    return KM_OK;
}

km_status km_make_definite(const km_sparse_matrix *matrix, km_matrix *changed, km_error *error)
{
    km_matrix transpose = {0};
    void *room = km_alloc_array((uint64_t)matrix->rows, sizeof(double));
    km_status status = room ? km_transpose(matrix, &transpose, error)
                            : KM_FAIL(error, KM_OUT_OF_MEMORY, "no memory for the rows' sums");
    if (status == KM_OK)
        status = change(matrix, &transpose, room, changed, error);
    km_matrix_free(&transpose);
    free(room);
    return status;
}
