/* A matrix's entries in the order of their file, and their assembly into CSR. */
#pragma once

#include "sources/assemble.h"

/* Starts zeroed, but for the shape. */
typedef struct km_triplets {
    int64_t rows, cols;
    km_symmetry symmetry;
    bool is_complex;
    bool is_hermitian; /* a mirror image is the conjugate */
    KM_LIST(km_segment) segments;
    KM_LIST(void *) allocations;
    km_arena arena;
} km_triplets;

/* Room that lives as long as `triplets`, for segments to point into. Leaves its count alone. */
km_status km_triplets_reserve(km_triplets *triplets, int64_t count, km_segment *room,
                              km_error *error);
void km_triplets_free(km_triplets *triplets);

/* Fails for a shape beyond the limits, or one that is out of all proportion to its entries. */
km_status km_shape_check(int64_t rows, int64_t cols, int64_t entries, km_symmetry symmetry,
                         km_error *error);

/* A hash whose sum over all entries is 0 only if each has its mirror image among them. */
static inline uint64_t km_imbalance(int32_t row, int32_t column)
{
    const uint64_t key =
        ((uint64_t)KM_MIN(row, column) << 32 | (uint32_t)KM_MAX(row, column)) * 0x9e3779b97f4a7c15;
    return (key ^ key >> 32) * key * (uint64_t)KM_COMPARE(row, column);
}

/* Finds an entry that is stored along with its mirror image, and gives their two positions. */
bool km_triplets_find_mirror(const km_triplets *triplets, int64_t positions[2], km_triplet *entry);

/* Overwrites the values of complex entries. */
km_status km_triplets_assemble(km_triplets *triplets, km_matrix *matrix, km_error *error);
