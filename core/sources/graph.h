/* The undirected graph of a matrix's pattern, which a reordering works on. */
#pragma once

#include "sources/matrix.h"

/* A square matrix has a vertex for each row, and the edges of A + A^T without the diagonal. Any
 * other has a vertex for each row and then one for each column, and an edge for each entry. */
typedef struct km_graph {
    int32_t vertices;
    int32_t first_column; /* the vertex of column 0 */
    int64_t *offsets;     /* vertices + 1 */
    int32_t *neighbours;  /* increasing for each vertex */
} km_graph;

/* Counts the vertices. The caller frees `graph`, also after a failure. */
km_status km_graph_start(const km_matrix *matrix, km_graph *graph, km_error *error);
km_status km_graph_add_edges(const km_matrix *matrix, km_graph *graph, km_error *error);
void km_graph_free(km_graph *graph);

static inline int32_t km_degree(const km_graph *graph, int32_t vertex)
{
    return (int32_t)(graph->offsets[vertex + 1] - graph->offsets[vertex]);
}

/* Lists the vertices by their degrees. Those of one degree keep their order. */
km_status km_sort_by_degree(const km_graph *graph, bool largest_first, int32_t *order,
                            km_error *error);

/* Zeroed memory for the work on a graph. Gives NULL and fills in `error` if there is not enough. */
void *km_graph_alloc(int64_t count, size_t size, km_error *error);
