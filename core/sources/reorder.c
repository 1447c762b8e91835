/* The table of reorderings, and the permuting of a matrix by one. */
#include "sources/reorder.h"

#include "base/parallel.h"
#include "base/text.h"
#include "os/clock.h"
#include "sources/assemble.h"

#include <stdlib.h>

const km_reordering *const km_reorderings[] = {&km_rcm_order, &km_dissection_order,
                                               &km_degree_order, &km_random_order, NULL};

const km_reordering *km_reordering_named(const km_reordering *const *list, const char *name)
{
    KM_EACH_LISTED(reordering, list)
        if (km_equal((*reordering)->name, name))
            return *reordering;
    return NULL;
}

struct permutation {
    int32_t *old_rows;    /* of each new row */
    int32_t *new_columns; /* of each old column */
};

/* `old_rows` has the order of all vertices at first. */
static void split_order(const km_graph *graph, int64_t rows, struct permutation permutation)
{
    for (int32_t place = 0, row = 0, column = 0; place < graph->vertices; place++) {
        const int32_t vertex = permutation.old_rows[place];
        if (vertex < rows)
            permutation.old_rows[row++] = vertex;
        if (vertex >= graph->first_column)
            permutation.new_columns[vertex - graph->first_column] = column++;
    }
}

static km_status find_permutation(const km_reordering *reordering, const km_matrix *matrix,
                                  km_graph *graph, struct permutation *permutation, km_error *error)
{
    KM_TRY(km_graph_start(matrix, graph, error));
    permutation->old_rows = km_graph_alloc(graph->vertices, sizeof(int32_t), error);
    permutation->new_columns = km_graph_alloc(matrix->cols, sizeof(int32_t), error);
    if (!permutation->old_rows || !permutation->new_columns)
        return KM_OUT_OF_MEMORY;
    if (!reordering->ignores_edges)
        KM_TRY(km_graph_add_edges(matrix, graph, error));
    if (graph->vertices)
        KM_TRY(reordering->order(graph, permutation->old_rows, error));
    split_order(graph, matrix->rows, *permutation);
    return KM_OK;
}

struct copying {
    struct permutation permutation;
    const km_matrix *from;
    const double *values; /* its real or its imaginary parts */
    km_matrix *to;
};

static void copy_rows(void *context, int64_t begin, int64_t end)
{
    const struct copying *copying = context;
    const km_matrix *from = copying->from, *to = copying->to;
    for (int64_t row = begin; row < end; row++) {
        int64_t old = from->row_offsets[copying->permutation.old_rows[row]];
        for (int64_t k = to->row_offsets[row]; k < to->row_offsets[row + 1]; k++, old++) {
            to->columns[k] = copying->permutation.new_columns[from->columns[old]];
            to->values[k] = copying->values[old];
        }
    }
}

static km_status copy_permuted(struct copying copying, km_error *error)
{
    const km_matrix *from = copying.from;
    KM_TRY(km_matrix_start(copying.to, from->rows, from->cols, error));
    for (int64_t row = 0; row < from->rows; row++) {
        const int32_t old = copying.permutation.old_rows[row];
        copying.to->row_offsets[row + 1] = from->row_offsets[old + 1] - from->row_offsets[old];
    }
    KM_TRY(km_matrix_allocate_entries(copying.to, error));
    km_parallel_for(from->rows, KM_ROW_GRAIN, copy_rows, &copying);
    km_matrix_tidy(copying.to);
    return KM_OK;
}

static km_status permute(struct permutation permutation, km_matrix *matrix, km_error *error)
{
    km_matrix permuted = {0}, parts = {0};
    km_status status =
        copy_permuted((struct copying){permutation, matrix, matrix->values, &permuted}, error);
    if (status == KM_OK && matrix->imaginary)
        status =
            copy_permuted((struct copying){permutation, matrix, matrix->imaginary, &parts}, error);
    km_matrix_take_imaginary(&permuted, &parts);
    km_matrix_free(matrix);
    *matrix = permuted;
    return status;
}

km_status km_reorder(const km_reordering *reordering, km_matrix *matrix, double *time_ms,
                     km_error *error)
{
    if (reordering->load)
        KM_TRY(reordering->load(error));
    const double start_s = km_now_s();
    km_graph graph = {0};
    struct permutation permutation = {0};
    km_status status = find_permutation(reordering, matrix, &graph, &permutation, error);
    km_graph_free(&graph);
    if (status == KM_OK)
        status = permute(permutation, matrix, error);
    free(permutation.old_rows);
    free(permutation.new_columns);
    *time_ms = 1e3 * (km_now_s() - start_s);
    return status;
}
