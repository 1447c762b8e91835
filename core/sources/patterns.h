/* The patterns of generated matrices. A case's id rests on them, so none ever changes. */
#pragma once

#include "sources/matrix.h"

typedef struct km_pattern km_pattern;

/* Returns a row's length, and writes its sorted columns unless `columns` is NULL. */
typedef int64_t (*km_row_fn)(const km_pattern *pattern, int64_t row, int32_t *columns);

struct km_pattern {
    km_row_fn row;
    uint64_t seed;
    int64_t rows, cols;
    int64_t side, dof, reach; /* grids: neighbours differ in at most `reach` coordinates */
    int64_t per_row, width;
    int64_t empty_percent, long_rows, long_length;
    bool is_complex;
};

int64_t km_grid_row(const km_pattern *pattern, int64_t row, int32_t *columns);
int64_t km_band_row(const km_pattern *pattern, int64_t row, int32_t *columns);
int64_t km_ragged_row(const km_pattern *pattern, int64_t row, int32_t *columns);

/* Both leave the values unset. */
km_status km_pattern_build(const km_pattern *pattern, km_matrix *matrix, km_error *error);
km_status km_rmat_build(const km_pattern *pattern, km_matrix *matrix, km_error *error);
