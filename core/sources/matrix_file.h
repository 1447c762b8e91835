/* Matrices to and from files. A fault in a file is KM_BAD_INPUT, with its name and line. */
#pragma once

#include "base/mapping.h"
#include "sources/matrix.h"

/* The endings of the formats' file names. */
km_strings km_matrix_suffixes(km_arena *arena);
/* The caller frees `matrix`, also after a failure. */
km_status km_matrix_parse(const char *name, km_mapping file, km_matrix *matrix, km_error *error);

/* A km_write_fn: Matrix Market, general and coordinate, with 17 digits. */
km_status km_matrix_write(FILE *file, const void *content, km_error *error);
