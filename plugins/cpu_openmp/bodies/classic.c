/* The classic formats, as plain loops. */
#include "scaling.h"

enum { STRIP_ROWS = 512 }; /* few enough that their sums stay in the L1 cache */

INLINE real sum_entries(const km_classic *format, const real *restrict x, int64_t first,
                        int64_t last)
{
    const real *values = format->csr.values;
    real sum = 0;
    for (int64_t k = first; k < last; k++)
        sum += values[k] * x[format->csr.columns[k]];
    return sum;
}

BODY(csr)
{
    const km_classic format = *(const km_classic *)task->format;
    const struct scaling scaling = scaling_of(task);
    const real *x = task->input;
    real *restrict y = task->output;
    for (int64_t row = km_share(task, thread, format.rows, 1),
                 last = km_share(task, thread + 1, format.rows, 1);
         row < last; row++)
        y[row] = scaled(
            scaling, sum_entries(&format, x, format.csr.offsets[row], format.csr.offsets[row + 1]),
            y + row);
}

BODY(csr_merge)
{
    const km_classic format = *(const km_classic *)task->format;
    const km_path_point end = format.starts[thread + 1];
    const struct scaling scaling = scaling_of(task);
    const real *x = task->input;
    real *restrict y = task->output;
    int64_t entry = format.starts[thread].entry;
    for (int64_t row = format.starts[thread].row; row < end.row; entry = format.csr.offsets[++row])
        y[row] =
            scaled(scaling, sum_entries(&format, x, entry, format.csr.offsets[row + 1]), y + row);
    task->carries[thread] = (km_carry){entry < end.entry ? end.row : -1,
                                       scaling.alpha * sum_entries(&format, x, entry, end.entry)};
}

static void add_coo(const km_cpu_task *task, int thread)
{
    const km_classic *format = task->format;
    const km_coo coo = format->coo;
    const km_path_point end = format->starts[thread + 1];
    const real *x = task->input, *values = coo.values, alpha = scaling_of(task).alpha;
    real *restrict y = task->output;
    for (int64_t k = format->starts[thread].entry; k < end.entry;) {
        const int32_t row = coo.rows[k];
        real sum = 0;
        for (; k < end.entry && coo.rows[k] == row; k++)
            sum += values[k] * x[coo.columns[k]];
        if (row < end.row)
            y[row] += alpha * sum;
        else
            task->carries[thread] = (km_carry){row, alpha * sum};
    }
}

BODY(coo)
{
    const km_path_point *starts = ((const km_classic *)task->format)->starts + thread;
    const struct scaling scaling = scaling_of(task);
    real *y = task->output;
    for (int64_t row = starts[0].row, end = starts[1].row; row < end; row++)
        y[row] = scaled(scaling, 0, y + row);
    add_coo(task, thread);
}

/* Adds to `sums`, which starts with the row `first`. */
typedef void strip_fn(const km_classic *format, int64_t first, int64_t last, const real *restrict x,
                      real *restrict sums);

INLINE void in_strips(const km_cpu_task *task, int thread, strip_fn *add)
{
    const km_classic *format = task->format;
    const struct scaling scaling = scaling_of(task);
    const int64_t end = km_share(task, thread + 1, format->rows, 16);
    real room[STRIP_ROWS];
    for (int64_t first = km_share(task, thread, format->rows, 16); first < end;
         first += STRIP_ROWS) {
        const int64_t last = KM_LESSER(first + STRIP_ROWS, end);
        real *y = (real *)task->output + first, *sums = scaling.is_used ? room : y;
        memset(sums, 0, (size_t)(last - first) * sizeof *sums);
        add(format, first, last, task->input, sums);
        if (scaling.is_used)
            put_rows(scaling, sums, last - first, y);
    }
}

static void add_ell(const km_classic *format, int64_t first, int64_t last, const real *restrict x,
                    real *restrict sums)
{
    const int32_t *columns = format->ell.columns;
    const real *values = format->ell.values;
    for (int64_t at = 0; at < format->ell.slots; at += format->ell.height)
        for (int64_t row = first; row < last; row++)
            if (columns[at + row] >= 0)
                sums[row - first] += values[at + row] * x[columns[at + row]];
}

BODY(ell)
{
    in_strips(task, thread, add_ell);
}

BODY(hyb)
{
    in_strips(task, thread, add_ell);
#pragma omp barrier
    add_coo(task, thread);
}

static void add_dia(const km_classic *format, int64_t first, int64_t last, const real *restrict x,
                    real *restrict sums)
{
    for (int64_t d = 0; d < format->dia.count; d++) {
        const int64_t offset = format->dia.offsets[d], end = KM_LESSER(last, format->cols - offset);
        const real *values = (const real *)format->dia.values + d * format->dia.stride;
        for (int64_t row = KM_GREATER(first, -offset); row < end; row++)
            sums[row - first] += values[row] * x[row + offset];
    }
}

BODY(dia)
{
    in_strips(task, thread, add_dia);
}
