/* From the arrays of a binary file to a matrix. Each function checks all that it is given. */
#pragma once

#include "sources/array.h"
#include "sources/matrix.h"

typedef struct km_arrays {
    int64_t rows, cols;
    km_array major; /* offsets, or the rows of coordinates, or the offsets of diagonals */
    km_array minor; /* indices, or the columns of coordinates */
    km_array values;
    int64_t block_rows, block_cols; /* of compressed rows; 0 counts as 1 */
    bool has_lengths;               /* `major` has the rows' lengths, not their offsets */
    const char *imaginary;          /* parts that lie as `values` do, or NULL for real numbers */
} km_arrays;

typedef km_status (*km_layout_fn)(const km_arrays *arrays, km_matrix *matrix, km_error *error);

/* Applies one of the layouts below, to the imaginary parts too. */
km_status km_from_arrays(km_layout_fn layout, const km_arrays *arrays, km_matrix *matrix,
                         km_error *error);

km_status km_from_compressed_rows(const km_arrays *arrays, km_matrix *matrix, km_error *error);
km_status km_from_compressed_columns(const km_arrays *arrays, km_matrix *matrix, km_error *error);
km_status km_from_coordinates(const km_arrays *arrays, km_matrix *matrix, km_error *error);
/* As in scipy: each diagonal is indexed by column, and its zeros are no entries. */
km_status km_from_diagonals(const km_arrays *arrays, km_matrix *matrix, km_error *error);
/* All values, row by row. */
km_status km_from_dense(const km_arrays *arrays, km_matrix *matrix, km_error *error);
