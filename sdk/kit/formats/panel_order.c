/* Orders panels; panel_order.h says why. */
#include "formats/panel_order.h"

#include "product.h"

/* A cluster does not grow through long panels or busy columns, which link all to all. */
enum { CLUSTER_PANELS = 256, BUSIEST_COLUMN = 64 };
enum { ENOUGH_QUEUED = 2 * CLUSTER_PANELS, MOST_QUEUED = ENOUGH_QUEUED + BUSIEST_COLUMN };

static km_status sort_by_columns(km_pool *scratch, const km_spmv *pattern, int32_t *list,
                                 km_error *error)
{
    uint64_t *keys = NULL;
    KM_TAKE(scratch, keys, 2 * pattern->rows, error);
    for (int64_t panel = 0; panel < pattern->rows; panel++) {
        const int64_t *range = pattern->row_offsets + panel;
        const int32_t middle =
            range[0] < range[1] ? pattern->columns[(range[0] + range[1]) / 2] : 0;
        keys[panel] = (uint64_t)middle << 32 | (uint64_t)panel;
    }
    const uint64_t *sorted =
        km_radix_sort(keys, keys + pattern->rows, pattern->rows, (uint32_t)pattern->cols);
    for (int64_t i = 0; i < pattern->rows; i++)
        list[i] = (int32_t)sorted[i];
    return KM_OK;
}

enum { UNSEEN = 0, LISTED = -1 };

/* A search by breadth for each cluster. Clusters count from 1. */
struct search {
    km_spmv pattern, transpose;
    int32_t cluster;
    int32_t *panel_marks;  /* UNSEEN, LISTED, or the last cluster that queued the panel */
    int32_t *column_marks; /* the last cluster that has queued the column's panels */
    int32_t queue[MOST_QUEUED], queued;
    /* The panels in the order in which they were first seen. Clusters start at the oldest that is
     * left, and so beside earlier ones. */
    int32_t *seen;
    int64_t seen_count, oldest, first_unseen;
};

static void enqueue(struct search *search, int32_t panel)
{
    int32_t *mark = &search->panel_marks[panel];
    if (*mark == LISTED || *mark == search->cluster)
        return;
    if (*mark == UNSEEN)
        search->seen[search->seen_count++] = panel;
    *mark = search->cluster;
    search->queue[search->queued++] = panel;
}

static void enqueue_neighbours(struct search *search, int32_t panel)
{
    const km_spmv *pattern = &search->pattern, *transpose = &search->transpose;
    if (km_row_length(pattern, panel) > KM_LONG_PANEL)
        return;
    for (int64_t k = pattern->row_offsets[panel];
         k < pattern->row_offsets[panel + 1] && search->queued < ENOUGH_QUEUED; k++) {
        const int32_t column = pattern->columns[k];
        if (search->column_marks[column] == search->cluster ||
            km_row_length(transpose, column) > BUSIEST_COLUMN)
            continue;
        search->column_marks[column] = search->cluster;
        for (int64_t j = transpose->row_offsets[column]; j < transpose->row_offsets[column + 1];
             j++)
            enqueue(search, transpose->columns[j]);
    }
}

/* Some panel must be left. */
static int32_t next_seed(struct search *search)
{
    for (; search->oldest < search->seen_count; search->oldest++)
        if (search->panel_marks[search->seen[search->oldest]] != LISTED)
            return search->seen[search->oldest];
    while (search->panel_marks[search->first_unseen] != UNSEEN)
        search->first_unseen++;
    return (int32_t)search->first_unseen;
}

static void list_cluster(struct search *search, int32_t *list, int64_t count)
{
    search->cluster++;
    search->queued = 0;
    for (int64_t i = 0; i < count; i++) {
        if (i == search->queued)
            enqueue(search, next_seed(search));
        list[i] = search->queue[i];
        search->panel_marks[list[i]] = LISTED;
        enqueue_neighbours(search, list[i]);
    }
}

static km_status grow_clusters(km_pool *scratch, const km_spmv *pattern, int32_t *list,
                               km_error *error)
{
    struct search search = {*pattern, *pattern};
    KM_TRY(km_transpose_csr(scratch, &search.transpose, error));
    KM_TAKE(scratch, search.panel_marks, pattern->rows, error);
    KM_TAKE(scratch, search.column_marks, pattern->cols, error);
    KM_TAKE(scratch, search.seen, pattern->rows, error);
    memset(search.panel_marks, 0, (size_t)pattern->rows * sizeof(int32_t));
    memset(search.column_marks, 0, (size_t)pattern->cols * sizeof(int32_t));
    for (int64_t first = 0; first < pattern->rows; first += CLUSTER_PANELS)
        list_cluster(&search, list + first, KM_LESSER(CLUSTER_PANELS, pattern->rows - first));
    return KM_OK;
}

km_status km_order_panels(km_pool *pool, const km_panels *panels, int64_t cols,
                          km_panel_order order, int32_t **list, km_error *error)
{
    const km_spmv pattern = {.rows = panels->count,
                             .cols = cols,
                             .nnz = panels->offsets[panels->count],
                             .row_offsets = panels->offsets,
                             .columns = panels->columns};
    km_pool scratch = {0};
    *list = NULL;
    if (order == KM_BY_ROWS)
        return KM_OK;
    KM_TAKE(pool, *list, panels->count, error);
    const km_status status = order == KM_BY_COLUMNS
                                 ? sort_by_columns(&scratch, &pattern, *list, error)
                                 : grow_clusters(&scratch, &pattern, *list, error);
    km_pool_free(&scratch);
    return status;
}
