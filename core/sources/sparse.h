/* The source of sparse matrices, which kmeter/sparse.h offers to workloads. */
#pragma once

#include "sources/matrix.h"
#include "sources/source.h"

extern const km_source km_sparse_source;

/* Reads or generates an input. The caller frees `matrix`, also after a failure. */
km_status km_matrix_load(const km_input *input, km_matrix *matrix, km_error *warning,
                         km_error *error);
