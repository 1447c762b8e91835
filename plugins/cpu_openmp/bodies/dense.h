/* The dense matrices of SpMM. */
#pragma once

#include "../spmm.h"

/* How far apart their rows lie, and their columns. */
struct strides {
    int64_t row, column;
};

static inline struct strides strides_of(const km_spmm *problem, int64_t rows)
{
    return problem->layout == KM_ROW_MAJOR ? (struct strides){problem->k, 1}
                                           : (struct strides){1, rows};
}
