/* Assembles entries in any order into CSR. */
#pragma once

#include "sources/matrix.h"

typedef struct km_triplet {
    int32_t row, column; /* from 0 */
    double value;
} km_triplet;

typedef struct km_segment {
    km_triplet *items;
    int64_t count;
    double *imaginary; /* of the items, in complex km_triplets; else NULL */
} km_segment;

/* What an entry off the diagonal implies for its mirror image. */
typedef enum { KM_GENERAL = 0, KM_SYMMETRIC = 1, KM_SKEW = -1 } km_symmetry;

enum { KM_SEGMENT_ROOM = 1024 };

/* Entries that lie within their shape, in segments that any thread can ask for. */
typedef struct km_entries {
    int64_t rows, cols;
    km_symmetry symmetry;
    int64_t count; /* at most */
    int64_t segments;
    /* It may make the segment in `room`, which holds KM_SEGMENT_ROOM entries. */
    km_segment (*segment)(const void *source, int64_t index, km_triplet *room);
    const void *source;
} km_entries;

/* Expands symmetry, and tidies the rows. */
km_status km_assemble(const km_entries *entries, km_matrix *matrix, km_error *error);
/* Sorts the rows, and sums duplicates in the order given. */
void km_matrix_tidy(km_matrix *matrix);
