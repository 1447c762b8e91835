/* The order by degree, which brings the most used parts of a vector together. */
#include "sources/reordering.h"

static km_status find_order(const km_graph *graph, int32_t *order, km_error *error)
{
    return km_sort_by_degree(graph, true, order, error);
}

const km_reordering km_degree_order = {"degree", find_order, 2e8};
