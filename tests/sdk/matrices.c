/* Seeded CSR matrices for the tests of the formats, and a check that a format holds one exactly. */
#include "matrices.h"

#include <kmeter/random.h>

static uint64_t plenty_of_memory(void)
{
    return UINT64_MAX;
}

static void *take(sample *input, int64_t count, size_t size)
{
    void *array = km_pool_take(&input->pool, count, size);
    cr_assert_not_null(array);
    return memset(array, 0, (size_t)count * size);
}

/* Entry k has the value k + 1, so that a value tells where it came from. */
static void generate(sample *input, sample_shape shape)
{
    int64_t *offsets = take(input, shape.rows + 1, sizeof *offsets), nnz = 0;
    int32_t *columns = take(input, shape.rows * shape.longest, sizeof *columns);
    void *values = take(input, shape.rows * shape.longest, input->precision->bytes);
    km_random random = km_random_at(1, 0);
    for (int64_t row = 0; row < shape.rows; offsets[++row] = nnz) {
        const int64_t length = row % 5 == 3 || !shape.longest
                                   ? 0
                                   : 1 + km_random_below(&random, (uint64_t)shape.longest);
        for (int64_t i = 0; i < length; i++, nnz++) {
            const int64_t first = i * shape.cols / length, end = (i + 1) * shape.cols / length;
            columns[nnz] = (int32_t)(first + km_random_below(&random, (uint64_t)(end - first)));
            km_put(input->precision, values, nnz, (double)nnz + 1);
        }
    }
    input->matrix = (km_spmv){.size = sizeof(km_spmv),
                              .value_bytes = input->precision->bytes,
                              .rows = shape.rows,
                              .cols = shape.cols,
                              .nnz = nnz,
                              .row_offsets = offsets,
                              .columns = columns,
                              .values = values};
    input->found = take(input, nnz, sizeof *input->found);
}

void with_sample(sample_shape shape, void (*check)(sample *))
{
    static const km_host host = {.size = sizeof host, .memory_available = plenty_of_memory};
    km_services = &host;
    for (const char *const *name = km_both_precisions; *name; name++) {
        sample input = {.precision = km_precision_named(*name),
                        .max_padding = {.name = "max_padding", .number = 1e9},
                        .problem = {.precision = *name, .data = &input.matrix},
                        .settings = {&input.max_padding},
                        .task = {.problem = &input.problem, .settings = input.settings}};
        generate(&input, shape);
        check(&input);
        km_pool_free(&input.pool);
    }
}

/* Criterion's assertions are too slow to make one for each entry. */
void report_entry(sample *input, int64_t row, int64_t column, const void *values, int64_t at)
{
    const km_spmv *matrix = &input->matrix;
    const int64_t k = (int64_t)km_load(input->precision, values, at) - 1;
    if (k == -1)
        return;
    if (row < 0 || row >= matrix->rows || k < matrix->row_offsets[row] ||
        k >= matrix->row_offsets[row + 1] || matrix->columns[k] != column || input->found[k])
        cr_assert_fail("entry %ld is misplaced or doubled at (%ld, %ld)", (long)k, (long)row,
                       (long)column);
    input->found[k] = true;
}

static void (*convert)(sample *);

static void convert_and_count(sample *input)
{
    convert(input);
    cr_expect_null(memchr(input->found, false, (size_t)input->matrix.nnz),
                   "an entry of the matrix with %ld rows is lost", (long)input->matrix.rows);
}

void expect_round_trip(void (*check)(sample *))
{
    /* The last is large enough to be converted by several threads. */
    static const sample_shape shapes[] = {{0, 0, 0},       {5, 0, 0},       {1, 1, 1},
                                          {33, 7, 7},      {4, 1 << 18, 3}, {9, 900, 700},
                                          {1100, 300, 200}};
    convert = check;
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        with_sample(shapes[i], convert_and_count);
}
