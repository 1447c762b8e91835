/* The packed format of sell, slices and blocks; ../packed.h describes it. */
#include "../packed.h"
#include "vector.h"

/* The hardware's prefetcher stops at each 4 KiB, and starts too late for short rows. */
enum { AHEAD_BYTES = 2048 };

INLINE void fetch_ahead(const void *address, int bytes)
{
    __builtin_prefetch(
        (const void *)((uintptr_t)address + (uintptr_t)bytes)); // NOLINT(performance-no-int-to-ptr)
}

/* `kind` and `gathers` are constants wherever these are inlined. */
INLINE vector x_of_step(int kind, bool gathers, const real *x, const int32_t *words, int64_t step)
{
    if (kind == KM_DIAGONAL)
        return load_masked(x + words[2 * step], (uint32_t)words[2 * step + 1]);
    if (kind == KM_PAIRED)
        return gather_pairs(x, (const uint16_t *)(words + step * (LANES / 4)));
    const int32_t *at = words + step * (kind == KM_NARROW ? LANES / 2 : LANES);
    fetch_ahead(at, AHEAD_BYTES / 2);
    return kind == KM_NARROW ? gather_narrow(gathers, x, (const uint16_t *)at)
                             : gather_wide(gathers, x, (const uint32_t *)at);
}

INLINE vector sum_slice(int kind, bool gathers, int64_t steps, const int32_t *words,
                        const real *values, const real *x)
{
    vector sum = zero();
    for (int64_t step = 0; step < steps; step++) {
        fetch_ahead(values + step * LANES, AHEAD_BYTES);
        sum = multiply_add(load(values + step * LANES), x_of_step(kind, gathers, x, words, step),
                           sum);
    }
    return sum;
}

INLINE void multiply_slice(bool gathers, km_unit unit, const int32_t *words, const real *values,
                           const real *x, real *y)
{
    const uint16_t *rows = (const uint16_t *)words;
    words += unit.listed ? LANES / 2 : 0;
    const vector sum =
        unit.kind == KM_NARROW ? sum_slice(KM_NARROW, gathers, unit.length, words, values, x)
        : unit.kind == KM_WIDE ? sum_slice(KM_WIDE, gathers, unit.length, words, values, x)
                               : sum_slice(KM_DIAGONAL, gathers, unit.length, words, values, x);
    if (!unit.listed) {
        store(y, sum);
        return;
    }
    real sums[LANES];
    store(sums, sum);
    if (unit.rows == LANES)
#pragma GCC unroll 16
        for (int lane = 0; lane < LANES; lane++)
            y[rows[lane]] = sums[lane];
    else
        for (int lane = 0; lane < unit.rows; lane++)
            y[rows[lane]] = sums[lane];
}

INLINE void sum_block(int kind, bool gathers, int rows, int64_t length, const int32_t *words,
                      const real *values, const real *x, real *y)
{
    vector sums[KM_MOST_BLOCK_ROWS];
    const int64_t steps = length / LANES, rest = length % LANES;
#pragma GCC unroll 6
    for (int i = 0; i < rows; i++)
        sums[i] = zero();
    for (int64_t step = 0; step < steps; step++) {
        const vector factors = x_of_step(kind, gathers, x, words, step);
#pragma GCC unroll 6
        for (int i = 0; i < rows; i++, values += LANES) {
            fetch_ahead(values, AHEAD_BYTES);
            sums[i] = multiply_add(load(values), factors, sums[i]);
        }
    }
    const vector factors = rest ? x_of_step(kind, gathers, x, words, steps) : zero();
#pragma GCC unroll 6
    for (int i = 0; i < rows; i++, values += rest) {
        fetch_ahead(values, AHEAD_BYTES);
        y[i] = total(multiply_add(load_masked(values, (1U << rest) - 1), factors, sums[i]));
    }
}

INLINE void multiply_block(int kind, bool gathers, km_unit unit, const int32_t *words,
                           const real *values, const real *x, real *y)
{
#define WITH_ROWS(rows)                                                                            \
    case rows:                                                                                     \
        sum_block(kind, gathers, rows, unit.length, words, values, x, y);                          \
        break
    switch (unit.rows) {
        WITH_ROWS(1);
        WITH_ROWS(2);
        WITH_ROWS(3);
        WITH_ROWS(4);
        WITH_ROWS(5);
        WITH_ROWS(6);
    default:
        __builtin_unreachable();
    }
}

INLINE void multiply_part(bool gathers, const km_cpu_task *task, int thread)
{
    const km_part own = ((const km_part *)task->format)[thread];
    const real *values = own.values, *x = task->input;
    real *y = task->output, carry = 0;
    for (const km_unit *unit = own.units; unit < own.units + own.unit_count; unit++) {
        const int32_t *words = own.words + unit->index_at;
        fetch_ahead(unit, AHEAD_BYTES / 8);
        real *target = unit->carried ? &carry : y + unit->first_row;
        if (!unit->is_block)
            multiply_slice(gathers, *unit, words, values, x + unit->base, target);
        else if (unit->kind == KM_PAIRED)
            multiply_block(KM_PAIRED, false, *unit, words, values, x + unit->base, target);
        else if (unit->kind == KM_NARROW)
            multiply_block(KM_NARROW, gathers, *unit, words, values, x + unit->base, target);
        else
            multiply_block(KM_WIDE, gathers, *unit, words, values, x + unit->base, target);
        values += (int64_t)unit->length * (unit->is_block ? unit->rows : LANES);
    }
    if (own.unit_count && own.units[own.unit_count - 1].carried)
        task->carries[thread] = (km_carry){own.units[own.unit_count - 1].first_row, carry};
}

BODY(packed)
{
    multiply_part(false, task, thread);
}

BODY(packed_gathers)
{
    multiply_part(true, task, thread);
}
