/* The ways to reorder a matrix. A case's id rests on a name, so its order never changes. */
#pragma once

#include "sources/graph.h"

typedef struct km_reordering {
    const char *name;
    /* Fills `order` with each vertex once. The graph has at least one. */
    km_status (*order)(const km_graph *graph, int32_t *order, km_error *error);
    double bytes_per_s; /* of CSR: a round figure, for forecasts and shards */
    bool ignores_edges; /* so its graph is given none */
    /* Loads a library, before the clock starts. Gives KM_UNAVAILABLE without it. May be NULL. */
    km_status (*load)(km_error *error);
} km_reordering;

extern const km_reordering km_rcm_order, km_dissection_order, km_degree_order, km_random_order;
