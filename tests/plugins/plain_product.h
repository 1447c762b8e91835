/* The plain CSR product in f64, which the compiler cannot leave out. */
#pragma once

#include "host_vectors.h"

#include <kmeter/spmv.h>

static inline void multiply(const struct state *state)
{
    const km_spmv *matrix = state->task->problem->data;
    const double *values = matrix->values, *x = state->input;
    for (int64_t row = 0; row < matrix->rows; row++) {
        double sum = 0;
        for (int64_t k = matrix->row_offsets[row]; k < matrix->row_offsets[row + 1]; k++)
            sum += values[k] * x[matrix->columns[k]];
        ((volatile double *)state->output)[row] = sum;
    }
}
