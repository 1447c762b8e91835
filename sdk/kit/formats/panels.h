/* Panels, for SpMM: a few neighbouring rows with one list of columns, and zeros where a row lacks
 * one. A row of X that is loaded once then serves all of them. */
#pragma once

#include "formats/csr.h"

KM_BEGIN_C

enum { KM_TALLEST_PANEL = 3 };
/* A panel with more columns than this may be cut into pieces. */
enum { KM_LONG_PANEL = 256 };

typedef struct km_panels {
    int height; /* rows of a panel, at most */
    int64_t count;
    const int32_t *first_rows; /* count + 1; NULL for a height of 1 */
    const int64_t *offsets;    /* count + 1, into `columns` */
    const int32_t *columns;
    const void *values; /* `height` for each column */
} km_panels;

static inline int64_t km_first_row_of(const km_panels *panels, int64_t panel)
{
    return panels->first_rows ? panels->first_rows[panel] : panel;
}

/* A row starts a new panel if it shares few columns with the one before, unless both are short.
 * With a height of 1 the arrays are the matrix's own. */
km_status km_panels_build(km_pool *pool, const km_spmv *matrix, int height, km_panels *panels,
                          km_error *error);
/* How many entries a column of such panels would hold, from a sample. It is between 1 and `height`.
 */
double km_entries_a_panel_column(const km_spmv *matrix, int height);

KM_END_C
