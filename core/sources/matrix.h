/* A sparse matrix in CSR form. */
#pragma once

#include "base/mapping.h"
#include "base/memory.h"

#include <kmeter/sparse.h>
#include <stdbool.h>

enum { KM_ROW_GRAIN = 2048 }; /* rows that a thread takes at a time */

enum { KM_CSR_ENTRY_BYTES = 12, KM_NOTE_BYTES = 256 };

typedef struct km_matrix {
    int64_t rows, cols, nnz;
    int64_t *row_offsets;
    int32_t *columns; /* strictly increasing within a row */
    double *values;
    double *imaginary;        /* one for each of `values`, or NULL for a real matrix */
    int64_t duplicates;       /* entries of the file that were summed into another */
    bool decoded;             /* from text or compressed data, so that the cache would be faster */
    char note[KM_NOTE_BYTES]; /* what the user should know about how the file was taken */
    km_mapping mapping;       /* that the arrays lie in, if they were not allocated */
} km_matrix;

typedef struct km_matrix_statistics {
    int64_t row_min, row_max, empty_rows;
    double row_mean, row_cv; /* of the rows' lengths; cv is their deviation over their mean */
    int64_t bandwidth;       /* the largest |i - j| */
} km_matrix_statistics;

/* Sets the sizes and allocates zeroed row_offsets. */
km_status km_matrix_start(km_matrix *matrix, int64_t rows, int64_t cols, km_error *error);
/* Turns the lengths in row_offsets[1..rows] into offsets, and allocates that many entries. */
km_status km_matrix_allocate_entries(km_matrix *matrix, km_error *error);
/* The same for a matrix that has its offsets, or gets them later. */
km_status km_matrix_reserve(km_matrix *matrix, int64_t nnz, km_error *error);
/* Fails unless the `count` + 1 offsets rise from 0 to at most `entries`. */
km_status km_check_rising(const char *name, const int64_t *offsets, int64_t count, int64_t entries,
                          km_error *error);
/* Makes the values of `parts`, which has the same pattern, the imaginary parts of `matrix`, and
 * frees the rest. A complex file is assembled once for each part, so that a real one pays nothing
 * for them. */
void km_matrix_take_imaginary(km_matrix *matrix, km_matrix *parts);
void km_matrix_free(km_matrix *matrix);

/* Replaces the values by seeded ones of either sign, with magnitudes in [1, 2). The matrix
 * becomes complex or real as asked, and its real parts are the same either way. */
km_status km_matrix_randomize(km_matrix *matrix, uint64_t seed, bool is_complex, km_error *error);
km_matrix_statistics km_matrix_describe(const km_matrix *matrix);
/* As a workload sees it. */
km_sparse_matrix km_matrix_view(const km_matrix *matrix);
int64_t km_matrix_count_zeros(const km_matrix *matrix);
/* Of two int32_t, for km_sort(). */
int km_compare_indices(const void *a, const void *b);
