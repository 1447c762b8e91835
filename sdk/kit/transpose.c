/* Turns a transposed product into a plain one on a copy; product.h declares it. */
#include "product.h"

enum { COPY, FLAG };

const char *const km_transposed_products[] = {"transpose", NULL};
const char *const km_all_products[] = {"transpose", "alpha", "beta", NULL};

const km_option km_transposing_option = {
    .size = sizeof(km_option),
    .type = KM_CHOICE,
    .name = "transposing",
    .help = "with transpose: by a copy that is made in set-up, or by the library's own flag",
    .fallback = "*",
    .choices = KM_WORDS("copy", "flag"),
    .only_with = "transpose"};

struct plain_case {
    km_case request;
    km_problem problem;
    km_spmv matrix;
};

static bool needs_copy(const km_case *request)
{
    const km_problem *problem = request->problem;
    return KM_HAS(km_problem, problem, workload) && problem->workload &&
           strcmp(problem->workload, "spmv") == 0 && km_is_transposed(problem->data) &&
           km_option_of(request, km_transposing_option.name) != FLAG;
}

/* `bytes` is a constant in the common cases. */
static inline void scatter(const km_spmv *matrix, int64_t *next, int32_t *columns, char *values,
                           size_t bytes)
{
    for (int64_t row = 0; row < matrix->rows; row++)
        for (int64_t k = matrix->row_offsets[row], end = matrix->row_offsets[row + 1]; k < end;
             k++) {
            const size_t at = (size_t)next[matrix->columns[k]]++;
            columns[at] = (int32_t)row;
            if (bytes)
                memcpy(values + at * bytes, (const char *)matrix->values + (size_t)k * bytes,
                       bytes);
        }
}

/* A counting sort. Each row's start is kept one place late, where scattering moves it to its end.
 */
km_status km_transpose_csr(km_pool *pool, km_spmv *matrix, km_error *error)
{
    int64_t *offsets = NULL;
    int32_t *columns = NULL;
    char *values = NULL;
    KM_TAKE(pool, offsets, matrix->cols + 2, error);
    KM_TAKE(pool, columns, matrix->nnz, error);
    KM_TAKE_SIZED(pool, values, matrix->nnz, matrix->value_bytes, error);
    memset(offsets, 0, (size_t)(matrix->cols + 2) * sizeof *offsets);
    for (int64_t k = 0; k < matrix->nnz; k++)
        offsets[(int64_t)matrix->columns[k] + 2]++;
    for (int64_t row = 0; row < matrix->cols; row++)
        offsets[row + 2] += offsets[row + 1];
    if (matrix->value_bytes == sizeof(float))
        scatter(matrix, offsets + 1, columns, values, sizeof(float));
    else if (matrix->value_bytes == sizeof(double))
        scatter(matrix, offsets + 1, columns, values, sizeof(double));
    else
        scatter(matrix, offsets + 1, columns, values, matrix->value_bytes);
    *matrix = (km_spmv){sizeof *matrix, matrix->value_bytes,
                        matrix->cols,   matrix->rows,
                        matrix->nnz,    offsets,
                        columns,        values,
                        matrix->alpha,  matrix->beta};
    return KM_OK;
}

km_status km_copy_transpose(const km_case **request, km_pool *pool, km_error *error)
{
    struct plain_case *plain = NULL;
    if (!needs_copy(*request))
        return KM_OK;
    KM_TAKE(pool, plain, 1, error);
    *plain = (struct plain_case){**request, *(*request)->problem,
                                 *(const km_spmv *)(*request)->problem->data};
    plain->request.problem = &plain->problem;
    plain->problem.data = &plain->matrix;
    *request = &plain->request;
    return km_transpose_csr(pool, &plain->matrix, error);
}
