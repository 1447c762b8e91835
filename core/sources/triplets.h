/* A matrix's entries in the order of their file, and their assembly into CSR. */
#pragma once

#include "sources/matrix.h"

typedef struct km_triplet {
    int32_t row, column; /* from 0 */
    double value;
} km_triplet;

typedef struct km_segment {
    km_triplet *items;
    int64_t count;
} km_segment;

/* What an entry off the diagonal implies for its mirror image. */
typedef enum { KM_GENERAL = 0, KM_SYMMETRIC = 1, KM_SKEW = -1 } km_symmetry;

/* Starts zeroed, but for the shape. */
typedef struct km_triplets {
    int64_t rows, cols;
    km_symmetry symmetry;
    KM_LIST(km_segment) segments;
    KM_LIST(void *) allocations;
    km_arena arena;
} km_triplets;

/* Room that lives as long as `triplets`, for segments to point into. */
km_status km_triplets_reserve(km_triplets *triplets, int64_t count, km_triplet **room,
                              km_error *error);
void km_triplets_free(km_triplets *triplets);

/* Fails for a shape beyond the limits, or one that so few entries cannot justify allocating. */
km_status km_shape_check(int64_t rows, int64_t cols, int64_t entries, km_symmetry symmetry,
                         km_error *error);

/* Finds an entry that is stored along with its mirror image, and gives their two positions. */
bool km_triplets_find_mirror(const km_triplets *triplets, int64_t positions[2], km_triplet *entry);

/* Expands symmetry, sorts the rows, and sums duplicates in the order given. */
km_status km_triplets_assemble(const km_triplets *triplets, km_matrix *matrix, km_error *error);
