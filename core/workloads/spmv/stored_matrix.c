/* The matrix that a sparse workload hands to its kernels, in the store. */
#include "workloads/spmv/stored_matrix.h"

#include "base/parallel.h"
#include "workloads/helpers.h"

enum { ENTRIES_A_TASK = 1 << 16 };

struct rounding {
    const km_sparse_matrix *matrix;
    const km_precision *precision;
    void *values;
};

static void round_entries(void *context, int64_t begin, int64_t end)
{
    const struct rounding job = *(const struct rounding *)context;
    const int parts = km_parts(job.precision);
    for (int64_t k = begin; k < end; k++) {
        km_put(job.precision, job.values, k * parts, job.matrix->values[k]);
        if (parts == 2 && job.matrix->imaginary)
            km_put(job.precision, job.values, k * parts + 1, job.matrix->imaginary[k]);
    }
}

km_status km_store_matrix(const km_sparse_matrix *matrix, const char *const *precisions,
                          km_store *store, km_error *error)
{
    const km_spmv shape = {sizeof shape, 0, matrix->rows, matrix->cols, matrix->nnz, .alpha = 1};
    KM_TRY(km_store_copy(store, "shape", &shape, sizeof shape, error));
    KM_TRY(km_store_copy(store, "row_offsets", matrix->row_offsets,
                         (uint64_t)(matrix->rows + 1) * sizeof(int64_t), error));
    KM_TRY(km_store_copy(store, "columns", matrix->columns, (uint64_t)matrix->nnz * sizeof(int32_t),
                         error));
    KM_EACH_LISTED(name, precisions) {
        struct rounding job = {matrix, km_precision_named(*name)};
        KM_TRY(km_create_in(store, job.precision, "values",
                            (uint64_t)matrix->nnz * job.precision->bytes, &job.values, error));
        km_parallel_for(matrix->nnz, ENTRIES_A_TASK, round_entries, &job);
    }
    return KM_OK;
}

km_spmv km_find_matrix(const km_store *store, const km_precision *precision)
{
    km_spmv matrix = *(const km_spmv *)store->find(store, "shape", NULL);
    matrix.value_bytes = precision->bytes;
    matrix.row_offsets = store->find(store, "row_offsets", NULL);
    matrix.columns = store->find(store, "columns", NULL);
    matrix.values = km_find_in(store, precision, "values");
    return matrix;
}

double km_csr_bytes(const km_spmv *matrix)
{
    const int64_t rows = matrix->transposed ? matrix->cols : matrix->rows;
    return (double)matrix->nnz * (matrix->value_bytes + 4) + 4 * (double)(rows + 1);
}

km_status km_transpose(const km_sparse_matrix *matrix, km_matrix *transpose, km_error *error)
{
    KM_TRY(km_matrix_start(transpose, matrix->cols, matrix->rows, error));
    int64_t *offsets = transpose->row_offsets;
    for (int64_t k = 0; k < matrix->nnz; k++)
        offsets[matrix->columns[k] + 1]++;
    KM_TRY(km_matrix_allocate_entries(transpose, error));
    if (matrix->imaginary &&
        !(transpose->imaginary = km_alloc_array((uint64_t)matrix->nnz, sizeof(double))))
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "no memory for the transpose");
    for (int64_t row = 0; row < matrix->rows; row++)
        for (int64_t k = matrix->row_offsets[row]; k < matrix->row_offsets[row + 1]; k++) {
            const int64_t at = offsets[matrix->columns[k]]++;
            transpose->columns[at] = (int32_t)row;
            transpose->values[at] = matrix->values[k];
            if (matrix->imaginary)
                transpose->imaginary[at] = matrix->imaginary[k];
        }
    memmove(offsets + 1, offsets, (size_t)transpose->rows * sizeof *offsets);
    offsets[0] = 0;
    return KM_OK;
}
