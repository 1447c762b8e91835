/* The reverse Cuthill-McKee order, which narrows the band. Each component starts at a
 * pseudo-peripheral vertex, found by the method of George and Liu. */
#include "sources/reordering.h"

#include <stdlib.h>

/* Two or three are usual. The limit keeps the time linear on any graph. */
enum { MOST_SEARCHES = 8 };

struct search {
    const km_graph *graph;
    int32_t *by_degree; /* the vertices, smallest degree first */
    int32_t *ranks;     /* each vertex's place among those */
    bool *seen;
};

/* What a breadth-first search has put in its queue. */
struct levels {
    int32_t vertices, depth;
    int32_t last_start; /* of the deepest level */
};

static void sort_by_rank(const struct search *search, int32_t *vertices, int32_t count)
{
    if (count < 2)
        return;
    for (int32_t i = 0; i < count; i++)
        vertices[i] = search->ranks[vertices[i]];
    km_sort(vertices, (size_t)count, sizeof *vertices, km_compare_indices);
    for (int32_t i = 0; i < count; i++)
        vertices[i] = search->by_degree[vertices[i]];
}

/* Lists the root's component in Cuthill and McKee's order, and marks it as seen. */
static struct levels visit(const struct search *search, int32_t root, int32_t *queue)
{
    const km_graph *graph = search->graph;
    struct levels levels = {.vertices = 1};
    queue[0] = root;
    search->seen[root] = true;
    for (int32_t head = 0, level_end = 1; head < levels.vertices; head++) {
        if (head == level_end) {
            levels.depth++;
            levels.last_start = head;
            level_end = levels.vertices;
        }
        const int32_t first_new = levels.vertices;
        const int64_t end = graph->offsets[queue[head] + 1];
        for (int64_t k = graph->offsets[queue[head]]; k < end; k++) {
            const int32_t neighbour = graph->neighbours[k];
            if (!search->seen[neighbour]) {
                search->seen[neighbour] = true;
                queue[levels.vertices++] = neighbour;
            }
        }
        sort_by_rank(search, queue + first_new, levels.vertices - first_new);
    }
    return levels;
}

/* Starts again from the far end for as long as that adds levels. Returns the component's size. */
static int32_t order_component(const struct search *search, int32_t root, int32_t *queue)
{
    struct levels levels = visit(search, root, queue);
    for (int searches = 1, depth = 0; searches < MOST_SEARCHES && levels.depth > depth;
         searches++) {
        depth = levels.depth;
        root = queue[levels.last_start];
        for (int32_t i = levels.last_start; i < levels.vertices; i++)
            if (search->ranks[queue[i]] < search->ranks[root])
                root = queue[i];
        for (int32_t i = 0; i < levels.vertices; i++)
            search->seen[queue[i]] = false;
        levels = visit(search, root, queue);
    }
    return levels.vertices;
}

static km_status order_components(const struct search *search, int32_t *order, km_error *error)
{
    const int32_t count = search->graph->vertices;
    KM_TRY(km_sort_by_degree(search->graph, false, search->by_degree, error));
    for (int32_t rank = 0; rank < count; rank++)
        search->ranks[search->by_degree[rank]] = rank;
    for (int32_t rank = 0, placed = 0; rank < count; rank++)
        if (!search->seen[search->by_degree[rank]])
            placed += order_component(search, search->by_degree[rank], order + placed);
    for (int32_t front = 0, back = count - 1; front < back; front++, back--) {
        const int32_t vertex = order[front];
        order[front] = order[back];
        order[back] = vertex;
    }
    return KM_OK;
}

static km_status find_order(const km_graph *graph, int32_t *order, km_error *error)
{
    const struct search search = {graph, km_graph_alloc(graph->vertices, sizeof(int32_t), error),
                                  km_graph_alloc(graph->vertices, sizeof(int32_t), error),
                                  km_graph_alloc(graph->vertices, sizeof(bool), error)};
    const km_status status = search.by_degree && search.ranks && search.seen
                                 ? order_components(&search, order, error)
                                 : KM_OUT_OF_MEMORY;
    free(search.by_degree);
    free(search.ranks);
    free(search.seen);
    return status;
}

const km_reordering km_rcm_order = {"rcm", find_order, 1e8};
