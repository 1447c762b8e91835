/* The patterns of generated matrices. */
#include "sources/patterns.h"

#include "base/parallel.h"
#include "sources/triplets.h"
#include <kmeter/random.h>

#include <stdlib.h>

int64_t km_grid_row(const km_pattern *pattern, int64_t row, int32_t *columns)
{
    const int64_t n = pattern->side, point = row / pattern->dof;
    const int64_t x = point % n, y = point / n % n, z = point / n / n;
    int64_t length = 0;
    for (int64_t k = KM_MAX(z - 1, 0); k <= KM_MIN(z + 1, n - 1); k++)
        for (int64_t j = KM_MAX(y - 1, 0); j <= KM_MIN(y + 1, n - 1); j++)
            for (int64_t i = KM_MAX(x - 1, 0); i <= KM_MIN(x + 1, n - 1); i++) {
                if ((i != x) + (j != y) + (k != z) > pattern->reach)
                    continue;
                for (int64_t d = 0; columns && d < pattern->dof; d++)
                    columns[length + d] = (int32_t)(((k * n + j) * n + i) * pattern->dof + d);
                length += pattern->dof;
            }
    return length;
}

/* Up to `wanted` distinct columns of [first, last): sorted draws, each moved up by its rank. */
static int64_t draw_columns(km_random *random, int64_t first, int64_t last, int64_t wanted,
                            int32_t *columns)
{
    const int64_t length = KM_MIN(wanted, last - first);
    if (!columns)
        return length;
    for (int64_t i = 0; i < length; i++)
        columns[i] = (int32_t)km_random_below(random, (uint64_t)(last - first - length + 1));
    km_sort(columns, (size_t)length, sizeof *columns, km_compare_indices);
    for (int64_t i = 0; i < length; i++)
        columns[i] += (int32_t)(first + i);
    return length;
}

int64_t km_band_row(const km_pattern *pattern, int64_t row, int32_t *columns)
{
    km_random random = km_random_at(pattern->seed, (uint64_t)row);
    return draw_columns(&random, KM_MAX(row - pattern->width, 0),
                        KM_MIN(row + pattern->width + 1, pattern->cols), pattern->per_row, columns);
}

int64_t km_ragged_row(const km_pattern *pattern, int64_t row, int32_t *columns)
{
    km_random random = km_random_at(pattern->seed, (uint64_t)row);
    const int64_t long_rows = KM_MIN(pattern->long_rows, pattern->rows);
    const int64_t spacing = pattern->rows / KM_MAX(long_rows, 1);
    int64_t length = 1 + km_random_below(&random, (uint64_t)(2 * pattern->per_row - 1));
    if (km_random_below(&random, 100) < pattern->empty_percent)
        length = 0;
    if (row % spacing == spacing / 2 && row / spacing < long_rows)
        length = pattern->long_length;
    return draw_columns(&random, 0, pattern->cols, length, columns);
}

struct building {
    const km_pattern *pattern;
    km_matrix *matrix;
};

/* Counts the rows' entries until there is room for them, then writes them. */
static void build_rows(void *context, int64_t begin, int64_t end)
{
    const km_pattern *pattern = ((struct building *)context)->pattern;
    const km_matrix *matrix = ((struct building *)context)->matrix;
    for (int64_t row = begin; row < end; row++)
        if (matrix->columns)
            (void)pattern->row(pattern, row, matrix->columns + matrix->row_offsets[row]);
        else
            matrix->row_offsets[row + 1] = pattern->row(pattern, row, NULL);
}

km_status km_pattern_build(const km_pattern *pattern, km_matrix *matrix, km_error *error)
{
    struct building building = {pattern, matrix};
    KM_TRY(km_matrix_start(matrix, pattern->rows, pattern->cols, error));
    km_parallel_for(matrix->rows, KM_ROW_GRAIN, build_rows, &building);
    KM_TRY(km_matrix_allocate_entries(matrix, error));
    km_parallel_for(matrix->rows, KM_ROW_GRAIN, build_rows, &building);
    return KM_OK;
}

struct graph {
    const km_pattern *pattern;
    int32_t *names; /* the permutation of the vertices */
    km_segment edges;
};

/* Graph500's quadrants have the probabilities 0.57, 0.19, 0.19 and 0.05. */
static void draw_edges(void *context, int64_t begin, int64_t end)
{
    const struct graph *graph = context;
    for (int64_t edge = begin; edge < end; edge++) {
        km_random random = km_random_at(graph->pattern->seed, (uint64_t)edge);
        int64_t row = 0, column = 0;
        for (int64_t size = 1; size < graph->pattern->rows; size *= 2) {
            const uint32_t percent = km_random_below(&random, 100);
            row = 2 * row + (percent >= 76);
            column = 2 * column + ((percent >= 57) ^ (percent >= 76) ^ (percent >= 95));
        }
        graph->edges.items[edge] = (km_triplet){graph->names[row], graph->names[column], 1};
    }
}

km_status km_rmat_build(const km_pattern *pattern, km_matrix *matrix, km_error *error)
{
    km_triplets triplets = {.rows = pattern->rows, .cols = pattern->rows};
    struct graph graph = {.pattern = pattern, .edges.count = pattern->rows * pattern->per_row};
    KM_TRY(km_triplets_reserve(&triplets, graph.edges.count, &graph.edges, error));
    graph.names = KM_NEW(&triplets.arena, int32_t, (size_t)pattern->rows);
    for (int32_t i = 0; i < pattern->rows; i++)
        graph.names[i] = i;
    km_shuffle(&(km_random){pattern->seed}, graph.names, (size_t)pattern->rows, sizeof(int32_t));
    km_parallel_for(graph.edges.count, 1 << 16, draw_edges, &graph);
    KM_APPEND(&triplets.arena, triplets.segments, graph.edges);
    const km_status status = km_triplets_assemble(&triplets, matrix, error);
    matrix->duplicates = 0;
    km_triplets_free(&triplets);
    return status;
}
