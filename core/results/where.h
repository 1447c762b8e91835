/* Selects rows by conditions such as nnz>1e5 and kernel=cusparse_*. */
#pragma once

#include "results/folder.h"

/* Keeps the cases that meet all conditions in any of the runs, so that none loses its partner. Only
 * a condition on `environment` selects among a case's rows. Fails if no case is left. */
km_status km_select_rows(km_run *runs, size_t count, km_strings conditions, km_error *error);
