/* Slices of panels, for SpMM.
 *
 * A slice has a panel for each of some teams, which a GPU's 32 threads or a CPU's registers
 * multiply side by side. It is padded to its longest panel, and each step has a column and `height`
 * values for each team. Panels are sorted by length within windows. A long one may be shared by 2,
 * 4 or more teams, of which the last writes the sums.
 *
 * A panel that is too long for a slice is cut into pieces, whose sums go to rows of a buffer and
 * are added up afterwards. The pieces are listed in the order of their columns, among the other
 * panels that have those columns. So X passes through the cache once, and not once for each long
 * row. */
#pragma once

#include "formats/panel_order.h"

KM_BEGIN_C

/* Where no panel is shared, a window has so many slices. */
enum { KM_WINDOW_SLICES = 32 };

typedef struct km_slice_shape {
    int teams;        /* 1, 2, 4 and so on, up to 32 */
    int most_sharing; /* teams for one panel */
    int depth;        /* a panel is shared if it would else take more steps */
    int32_t padding;  /* the column of a step that a team does not need; its values are 0 */
    km_panel_order order;
} km_slice_shape;

typedef struct km_slice_head {
    int32_t first_step;
    int32_t shape; /* steps << 3 | log2 of the teams that share a panel */
} km_slice_head;

typedef struct km_panel_slices {
    int64_t count, steps;
    km_slice_head *heads;
    /* For each slice, row of a panel and team: a row of Y, -1 for none, or -2 - a row of the
     * buffer. */
    int32_t *rows;
    int32_t *columns;
    void *values;
    int64_t buffer_rows, split_count;
    km_quad *splits; /* (row of Y, first row of the buffer, pieces) */
} km_panel_slices;

/* So many entries after the ends of `rows` and `columns` may be read, to fetch ahead. They are 0.
 */
enum { KM_SLICES_SLACK = 512 };

km_status km_panel_slices_build(km_pool *pool, const km_spmv *matrix, int height,
                                km_slice_shape shape, km_panel_slices *slices, km_error *error);

KM_END_C
