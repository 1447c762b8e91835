/* The order in which SpMM takes its panels. Each writes its own rows of Y, so any order will do,
 * and one in which neighbours share columns finds more rows of X in the cache. */
#pragma once

#include "formats/panels.h"

KM_BEGIN_C

typedef enum km_panel_order {
    KM_BY_ROWS,
    KM_BY_COLUMNS, /* by each panel's middle column */
    KM_BY_CLUSTERS /* each of which grows from one panel to those that share a column with it */
} km_panel_order;

/* Lists the numbers of the panels, whose columns are below `cols`. Gives NULL for KM_BY_ROWS. */
km_status km_order_panels(km_pool *pool, const km_panels *panels, int64_t cols,
                          km_panel_order order, int32_t **list, km_error *error);

KM_END_C
