/* Writes the sums of a slice of the packed format to y. */
#pragma once

#include "../packed.h"
#include "pick.h"
#include "scaling.h"

/* What a thread keeps from one unit to the next. */
struct pass {
    struct scaling scaling;
    real carry;
    km_fetch fetch;
};

INLINE void store_in_order(vector sums, struct scaling scaling, real *y)
{
    if (scaling.is_used) {
        sums = times(scaling.alpha, sums);
        if (scaling.beta != 0)
            sums = add(sums, times(scaling.beta, load(y)));
    }
    store(y, sums);
}

INLINE vector pick_rows(bool is_wide, const char *rows, const real *y)
{
    EACH_PART(pick(is_wide, y, rows + (ptrdiff_t)lane * km_index_bytes(is_wide)));
}

INLINE vector scale_listed(vector sums, bool is_wide, const char *rows, struct scaling scaling,
                           const real *y)
{
    sums = times(scaling.alpha, sums);
    return scaling.beta != 0 ? add(sums, times(scaling.beta, pick_rows(is_wide, rows, y))) : sums;
}

INLINE void scatter(const vector *sums, int height, bool is_wide, const char *rows, real *y)
{
#pragma GCC unroll 16
    for (int lane = LANES - 1; lane >= 0; lane--) {
        real *at = y + (is_wide ? ((const uint32_t *)rows)[lane] : ((const uint16_t *)rows)[lane]);
#pragma GCC unroll 4
        for (int i = 0; i < height; i++)
            at[i] = sums[i].parts[lane / PART_LANES][lane % PART_LANES];
    }
}

/* Spare lanes repeat a row, so all of the old y is read before any is written. */
static void store_scaled(const real *numbers, bool is_wide, const char *rows,
                         const struct scaling *scaling, real *y)
{
    const vector sums = is_wide ? scale_listed(load(numbers), true, rows, *scaling, y)
                                : scale_listed(load(numbers), false, rows, *scaling, y);
    if (is_wide)
        scatter(&sums, 1, true, rows, y);
    else
        scatter(&sums, 1, false, rows, y);
}

INLINE const char *store_listed(const vector *sums, int height, bool is_wide, const char *rows,
                                const struct scaling *scaling, real *y)
{
    if (!scaling->is_used)
        scatter(sums, height, is_wide, rows, y);
    else
#pragma GCC unroll 4
        for (int i = 0; i < height; i++) {
            real numbers[LANES];
            store(numbers, sums[i]);
            store_scaled(numbers, is_wide, rows, scaling, y + i);
        }
    return rows + (ptrdiff_t)LANES * km_index_bytes(is_wide);
}

INLINE void store_totals(const vector *sums, int height, bool carried, real *y, struct pass *pass)
{
    if (height == 1 && carried) {
        pass->carry += total(*sums);
        return;
    }
#pragma GCC unroll 4
    for (int i = 0; i < height; i++) {
        y[i] = scaled(pass->scaling, total(sums[i]) + pass->carry, y + i);
        pass->carry = 0;
    }
}
