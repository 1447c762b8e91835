/* A sparse matrix in CSR form. */
#include "sources/matrix.h"

#include "base/parallel.h"
#include <kmeter/random.h>

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

km_status km_matrix_start(km_matrix *matrix, int64_t rows, int64_t cols, km_error *error)
{
    *matrix = (km_matrix){.rows = rows, .cols = cols};
    KM_TRY(km_memory_check(8 * (double)rows, "the matrix", error));
    matrix->row_offsets = calloc((size_t)rows + 1, sizeof(int64_t));
    return matrix->row_offsets
               ? KM_OK
               : KM_FAIL(error, KM_OUT_OF_MEMORY, "no memory for %lld rows", (long long)rows);
}

km_status km_matrix_allocate_entries(km_matrix *matrix, km_error *error)
{
    for (int64_t row = 0; row < matrix->rows; row++)
        matrix->row_offsets[row + 1] += matrix->row_offsets[row];
    return km_matrix_reserve(matrix, matrix->row_offsets[matrix->rows], error);
}

km_status km_matrix_reserve(km_matrix *matrix, int64_t nnz, km_error *error)
{
    matrix->nnz = nnz;
    KM_TRY(km_memory_check(12 * (double)matrix->nnz, "the matrix", error));
    matrix->columns = km_alloc_array((uint64_t)matrix->nnz, sizeof(int32_t));
    matrix->values = km_alloc_array((uint64_t)matrix->nnz, sizeof(double));
    if (!matrix->columns || !matrix->values)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "no memory for %lld entries",
                       (long long)matrix->nnz);
    return KM_OK;
}

km_status km_check_rising(const char *name, const int64_t *offsets, int64_t count, int64_t entries,
                          km_error *error)
{
    for (int64_t i = 0; i <= count; i++) {
        const int64_t least = i ? offsets[i - 1] : 0, most = i ? entries : 0;
        if (offsets[i] < least || offsets[i] > most)
            return KM_FAIL(error, KM_BAD_INPUT, "%s[%lld] is %lld, and should be from %lld to %lld",
                           name, (long long)i, (long long)offsets[i], (long long)least,
                           (long long)most);
    }
    return KM_OK;
}

void km_matrix_take_imaginary(km_matrix *matrix, km_matrix *parts)
{
    matrix->imaginary = parts->values;
    parts->values = NULL;
    km_matrix_free(parts);
}

static void free_unless_mapped(const km_matrix *matrix, void *array)
{
    if ((uintptr_t)array - (uintptr_t)matrix->mapping.bytes > matrix->mapping.length)
        free(array);
}

void km_matrix_free(km_matrix *matrix)
{
    free_unless_mapped(matrix, matrix->row_offsets);
    free_unless_mapped(matrix, matrix->columns);
    free_unless_mapped(matrix, matrix->values);
    free_unless_mapped(matrix, matrix->imaginary);
    km_unmap(&matrix->mapping);
    *matrix = (km_matrix){0};
}

struct seeding {
    km_matrix *matrix;
    uint64_t seed;
};

static void randomize_rows(void *context, int64_t begin, int64_t end)
{
    const struct seeding *seeding = context;
    const km_matrix *matrix = seeding->matrix;
    for (int64_t row = begin; row < end; row++) {
        km_random random = km_random_at(~seeding->seed, (uint64_t)row);
        const int64_t first = matrix->row_offsets[row], last = matrix->row_offsets[row + 1];
        for (int64_t k = first; k < last; k++)
            matrix->values[k] = km_random_signed(&random);
        for (int64_t k = first; matrix->imaginary && k < last; k++)
            matrix->imaginary[k] = km_random_signed(&random);
    }
}

km_status km_matrix_randomize(km_matrix *matrix, uint64_t seed, bool is_complex, km_error *error)
{
    free_unless_mapped(matrix, matrix->imaginary);
    matrix->imaginary = NULL;
    if (is_complex) {
        KM_TRY(km_memory_check(8 * (double)matrix->nnz, "the matrix", error));
        if (!(matrix->imaginary = km_alloc_array((uint64_t)matrix->nnz, sizeof(double))))
            return KM_FAIL(error, KM_OUT_OF_MEMORY, "no memory for %lld imaginary parts",
                           (long long)matrix->nnz);
    }
    km_parallel_for(matrix->rows, KM_ROW_GRAIN, randomize_rows, &(struct seeding){matrix, seed});
    return KM_OK;
}

km_matrix_statistics km_matrix_describe(const km_matrix *matrix)
{
    km_matrix_statistics found = {.row_min = matrix->nnz};
    if (matrix->rows)
        found.row_mean = (double)matrix->nnz / (double)matrix->rows;
    double squares = 0;
    for (int64_t row = 0; row < matrix->rows; row++) {
        const int64_t first = matrix->row_offsets[row],
                      length = matrix->row_offsets[row + 1] - first;
        found.row_min = KM_MIN(found.row_min, length);
        found.row_max = KM_MAX(found.row_max, length);
        found.empty_rows += length == 0;
        squares += ((double)length - found.row_mean) * ((double)length - found.row_mean);
        if (length) {
            const int64_t left = row - matrix->columns[first],
                          right = matrix->columns[first + length - 1] - row;
            found.bandwidth = KM_MAX(found.bandwidth, KM_MAX(left, right));
        }
    }
    if (matrix->nnz)
        found.row_cv = sqrt(squares / (double)matrix->rows) / found.row_mean;
    return found;
}

km_sparse_matrix km_matrix_view(const km_matrix *matrix)
{
    km_sparse_matrix view = {sizeof view,
                             0,
                             matrix->rows,
                             matrix->cols,
                             matrix->nnz,
                             matrix->row_offsets,
                             matrix->columns,
                             matrix->values,
                             .imaginary = matrix->imaginary};
    for (int64_t row = 0; row < matrix->rows; row++) {
        const int64_t length = matrix->row_offsets[row + 1] - matrix->row_offsets[row];
        view.row_max = KM_MAX(view.row_max, length);
        view.empty_rows += length == 0;
    }
    return view;
}

struct counting {
    const double *values, *imaginary;
    _Atomic int64_t zeros;
};

static void count_zeros(void *context, int64_t begin, int64_t end)
{
    struct counting *counting = context;
    int64_t zeros = 0;
    const double *values = counting->values, *imaginary = counting->imaginary;
    for (int64_t k = begin; k < end; k++)
        zeros += values[k] == 0 && (!imaginary || imaginary[k] == 0);
    counting->zeros += zeros;
}

int64_t km_matrix_count_zeros(const km_matrix *matrix)
{
    struct counting counting = {matrix->values, matrix->imaginary};
    km_parallel_for(matrix->nnz, 1 << 18, count_zeros, &counting);
    return counting.zeros;
}

int km_compare_indices(const void *a, const void *b)
{
    return KM_COMPARE(*(const int32_t *)a, *(const int32_t *)b);
}
