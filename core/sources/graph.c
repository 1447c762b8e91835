/* The undirected graph of a matrix's pattern. */
#include "sources/graph.h"

#include "base/parallel.h"

#include <stdlib.h>

void *km_graph_alloc(int64_t count, size_t size, km_error *error)
{
    if (km_memory_check((double)count * (double)size, "the reordering", error) != KM_OK)
        return NULL;
    void *memory = calloc((size_t)count + 1, size);
    if (!memory)
        km_explain(error, "no memory to reorder the matrix");
    return memory;
}

km_status km_graph_start(const km_matrix *matrix, km_graph *graph, km_error *error)
{
    const int64_t first_column = matrix->rows == matrix->cols ? 0 : matrix->rows;
    *graph = (km_graph){0};
    if (first_column + matrix->cols > INT32_MAX)
        return KM_FAIL(error, KM_UNSUPPORTED,
                       "to be reordered, a matrix that is not square can have at most "
                       "2,147,483,647 rows and columns together");
    *graph = (km_graph){(int32_t)(first_column + matrix->cols), (int32_t)first_column};
    return KM_OK;
}

struct building {
    const km_matrix *matrix;
    km_graph *graph;
    km_graph incoming; /* for each column's vertex, the rows that have it */
};

static km_status list_incoming(struct building *building, km_error *error)
{
    const km_matrix *matrix = building->matrix;
    km_graph *incoming = &building->incoming;
    incoming->offsets = km_graph_alloc((int64_t)incoming->vertices + 2, sizeof(int64_t), error);
    incoming->neighbours = km_graph_alloc(matrix->nnz, sizeof(int32_t), error);
    if (!incoming->offsets || !incoming->neighbours)
        return KM_OUT_OF_MEMORY;
    /* A column's next place ends up as the start of the column after it. */
    int64_t *next = incoming->offsets + incoming->first_column + 1;
    for (int64_t k = 0; k < matrix->nnz; k++)
        next[matrix->columns[k] + 1]++;
    for (int64_t column = 0; column < matrix->cols; column++)
        next[column + 1] += next[column];
    for (int32_t row = 0; row < matrix->rows; row++)
        for (int64_t k = matrix->row_offsets[row]; k < matrix->row_offsets[row + 1]; k++)
            incoming->neighbours[next[matrix->columns[k]]++] = row;
    return KM_OK;
}

/* Merges a vertex's row and column. Returns its degree, and fills `neighbours` unless it is NULL.
 */
static int64_t merge(const struct building *building, int64_t vertex, int32_t *neighbours)
{
    const km_matrix *matrix = building->matrix;
    const km_graph *incoming = &building->incoming;
    const int64_t row_end = matrix->row_offsets[KM_MIN(vertex + 1, matrix->rows)],
                  column_end = incoming->offsets[vertex + 1];
    int64_t i = matrix->row_offsets[KM_MIN(vertex, matrix->rows)], j = incoming->offsets[vertex];
    int64_t degree = 0;
    while (i < row_end || j < column_end) {
        const int32_t in_row =
            i < row_end ? incoming->first_column + matrix->columns[i] : INT32_MAX;
        const int32_t in_column = j < column_end ? incoming->neighbours[j] : INT32_MAX;
        const int32_t neighbour = KM_MIN(in_row, in_column);
        i += in_row == neighbour;
        j += in_column == neighbour;
        if (neighbours && neighbour != vertex)
            neighbours[degree] = neighbour;
        degree += neighbour != vertex;
    }
    return degree;
}

/* Counts the neighbours until there is room for them, then writes them. */
static void merge_some(void *context, int64_t begin, int64_t end)
{
    const km_graph *graph = ((const struct building *)context)->graph;
    for (int64_t vertex = begin; vertex < end; vertex++)
        if (graph->neighbours)
            (void)merge(context, vertex, graph->neighbours + graph->offsets[vertex]);
        else
            graph->offsets[vertex + 1] = merge(context, vertex, NULL);
}

static km_status build(struct building *building, km_error *error)
{
    km_graph *graph = building->graph;
    KM_TRY(list_incoming(building, error));
    if (!(graph->offsets = km_graph_alloc((int64_t)graph->vertices + 1, sizeof(int64_t), error)))
        return KM_OUT_OF_MEMORY;
    km_parallel_for(graph->vertices, KM_ROW_GRAIN, merge_some, building);
    for (int32_t vertex = 0; vertex < graph->vertices; vertex++)
        graph->offsets[vertex + 1] += graph->offsets[vertex];
    graph->neighbours = km_graph_alloc(graph->offsets[graph->vertices], sizeof(int32_t), error);
    if (!graph->neighbours)
        return KM_OUT_OF_MEMORY;
    km_parallel_for(graph->vertices, KM_ROW_GRAIN, merge_some, building);
    return KM_OK;
}

km_status km_graph_add_edges(const km_matrix *matrix, km_graph *graph, km_error *error)
{
    struct building building = {matrix, graph, {graph->vertices, graph->first_column}};
    const km_status status = build(&building, error);
    km_graph_free(&building.incoming);
    return status;
}

void km_graph_free(km_graph *graph)
{
    free(graph->offsets);
    free(graph->neighbours);
    *graph = (km_graph){0};
}

static int32_t sort_key(const km_graph *graph, bool largest_first, int32_t vertex)
{
    const int32_t degree = km_degree(graph, vertex);
    return largest_first ? graph->vertices - 1 - degree : degree;
}

km_status km_sort_by_degree(const km_graph *graph, bool largest_first, int32_t *order,
                            km_error *error)
{
    int32_t *next = km_graph_alloc((int64_t)graph->vertices + 1, sizeof(int32_t), error);
    if (!next)
        return KM_OUT_OF_MEMORY;
    for (int32_t vertex = 0; vertex < graph->vertices; vertex++)
        next[sort_key(graph, largest_first, vertex) + 1]++;
    for (int32_t key = 0; key < graph->vertices; key++)
        next[key + 1] += next[key];
    for (int32_t vertex = 0; vertex < graph->vertices; vertex++)
        order[next[sort_key(graph, largest_first, vertex)]++] = vertex;
    free(next);
    return KM_OK;
}
