/* Permutes the rows and columns of a matrix. */
#pragma once

#include "sources/reordering.h"

/* The choices of the axis `reorder`, besides its default. Ends in NULL. */
extern const km_reordering *const km_reorderings[];

/* NULL if the list, which may be NULL, has none of that name. */
const km_reordering *km_reordering_named(const km_reordering *const *list, const char *name);
/* Rows and columns each take the order of their vertices in the matrix's graph, so a square matrix
 * becomes P A P^T. Gives the time of finding and applying that order. */
km_status km_reorder(const km_reordering *reordering, km_matrix *matrix, double *time_ms,
                     km_error *error);
