/* Slices of panels: the format of `panels` on a GPU.
 *
 * A slice is what 32 threads multiply together: a panel for each of their teams, padded to the
 * longest, with a column and `height` values for each team in each step. Padding has the column -1.
 * Panels are sorted by length within windows. A long one is shared by 2, 4 or more teams, of which
 * the last writes the sums. One that is too long for a slice is cut into pieces, whose sums go to
 * rows of a buffer, and a second launch adds those up. */
#pragma once

#include "formats/panels.h"
#include "spmm/kernels.h"

typedef struct km_slice_shape {
    int teams;
    int most_sharing; /* teams for one panel; 1 on a device without warps */
    int depth;        /* a panel is shared if it would else take more steps */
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

km_status km_slice_panels(km_pool *pool, const km_panels *panels, uint32_t value_bytes,
                          km_slice_shape shape, km_panel_slices *slices, km_error *error);
