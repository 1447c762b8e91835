/* A seeded random order, which takes away whatever locality a matrix had. */
#include "sources/reordering.h"

#include <kmeter/random.h>

enum { SEED = 0x72 };

static km_status find_order(const km_graph *graph, int32_t *order, km_error *error)
{
    (void)error;
    km_random random = km_random_at(SEED, 0);
    for (int32_t vertex = 0; vertex < graph->vertices; vertex++)
        order[vertex] = vertex;
    km_shuffle(&random, order, (size_t)graph->vertices, sizeof *order);
    return KM_OK;
}

const km_reordering km_random_order = {"random", find_order, 3e8, .ignores_edges = true};
