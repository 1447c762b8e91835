/* Matrices from a generator's name and keys. */
#pragma once

#include "sources/matrix.h"

#include <kmeter/workload.h>

/* Ends in NULL. */
extern const km_generator *const km_matrix_generators[];

/* `keys` holds a checked setting for each key. The caller frees `matrix`, also after a failure. */
km_status km_matrix_generate(const char *name, const km_setting *const *keys, km_matrix *matrix,
                             km_error *error);
/* About how many entries that would give. */
double km_matrix_expected_entries(const char *name, const km_setting *const *keys);
