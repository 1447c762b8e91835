/* Nested dissection, through METIS: each separator comes after the two parts that it divides. */
#include "sources/reordering.h"

#ifndef KM_LIBRARY

static km_status load(km_error *error)
{
    return KM_FAIL(error, KM_UNAVAILABLE,
                   "this kmeter was built without METIS, which nested_dissection needs; install "
                   "libmetis-dev and build it again");
}

#define find_order NULL

#else

#include "os/library.h"

#include <metis.h>
#include <stdlib.h>

/* A vertex with over 20 times the mean degree is put last. METIS counts in tenths. */
enum { HUB_FACTOR = 200, SEED = 1 };

static __typeof__(METIS_SetDefaultOptions) *set_default_options;
static __typeof__(METIS_NodeND) *dissect;

static km_status load(km_error *error)
{
    void *library = km_library_open(KM_LIBRARY);
    if (!library) /* as Debian names it */
        library = km_library_open("libmetis.so.5");
    if (!library)
        return KM_FAIL(error, KM_UNAVAILABLE,
                       "nested_dissection needs METIS; install libmetis5 (%s)",
                       km_library_failure());
    set_default_options = km_library_symbol(library, "METIS_SetDefaultOptions");
    dissect = km_library_symbol(library, "METIS_NodeND");
    return set_default_options && dissect
               ? KM_OK
               : KM_FAIL(error, KM_UNAVAILABLE, "nested_dissection needs version 5 of METIS");
}

/* `room` is for the graph and for both directions of the permutation, in METIS's integers. */
static km_status ask_metis(const km_graph *graph, idx_t *room, int32_t *order, km_error *error)
{
    idx_t count = graph->vertices, options[METIS_NOPTIONS];
    idx_t *old_of_new = room, *new_of_old = old_of_new + count, *offsets = new_of_old + count,
          *neighbours = offsets + count + 1;
    for (int64_t vertex = 0; vertex <= count; vertex++)
        offsets[vertex] = (idx_t)graph->offsets[vertex];
    for (int64_t k = 0; k < graph->offsets[count]; k++)
        neighbours[k] = graph->neighbours[k];
    (void)set_default_options(options);
    options[METIS_OPTION_SEED] = SEED;
    options[METIS_OPTION_PFACTOR] = HUB_FACTOR;
    /* The search for vertices with the same neighbours is quadratic on an antidiagonal. */
    options[METIS_OPTION_COMPRESS] = 0;
    const int result = dissect(&count, offsets, neighbours, NULL, options, old_of_new, new_of_old);
    if (result == METIS_ERROR_MEMORY)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "METIS ran out of memory");
    if (result != METIS_OK)
        return KM_FAIL(error, KM_ERROR, "METIS failed with the code %d", result);
    for (int32_t place = 0; place < graph->vertices; place++)
        order[place] = (int32_t)old_of_new[place];
    return KM_OK;
}

static km_status find_order(const km_graph *graph, int32_t *order, km_error *error)
{
    const int64_t ends = graph->offsets[graph->vertices];
    if (ends > IDX_MAX)
        return KM_FAIL(error, KM_UNSUPPORTED,
                       "the graph's %lld edges are too many for METIS's %d-bit integers",
                       (long long)ends / 2, IDXTYPEWIDTH);
    idx_t *room = km_graph_alloc(3 * (int64_t)graph->vertices + 1 + ends, sizeof(idx_t), error);
    const km_status status = room ? ask_metis(graph, room, order, error) : KM_OUT_OF_MEMORY;
    free(room);
    return status;
}

#endif

const km_reordering km_dissection_order = {"nested_dissection", find_order, 5e6, .load = load};
