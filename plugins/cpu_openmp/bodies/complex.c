/* CSR in complex numbers, whose parts are `real`. */
#include "scaling.h"

typedef real pair __attribute__((vector_size(2 * sizeof(real))));

/* Multiplies each entry by x and by x with its parts swapped, and sorts the signs out last. */
INLINE pair sum_entries(const km_classic *format, const pair *restrict x, int64_t first,
                        int64_t last)
{
    const pair *values = format->csr.values;
    pair straight = {0}, crossed = {0};
    for (int64_t k = first; k < last; k++) {
        const pair factor = x[format->csr.columns[k]];
        straight += values[k] * factor;
        crossed += values[k] * (pair){factor[1], factor[0]};
    }
    return (pair){straight[0] - straight[1], crossed[0] + crossed[1]};
}

/* Returns the first entry that is left. */
static int64_t multiply_rows(const km_cpu_task *task, km_path_point start, int64_t end)
{
    const km_classic format = *(const km_classic *)task->format;
    const struct scaling scaling = scaling_of(task);
    const pair *x = task->input;
    real *restrict y = task->output;
    int64_t entry = start.entry;
    for (int64_t row = start.row; row < end; entry = format.csr.offsets[++row]) {
        const pair sum = sum_entries(&format, x, entry, format.csr.offsets[row + 1]);
        for (int part = 0; part < 2; part++)
            y[2 * row + part] = scaled(scaling, sum[part], y + 2 * row + part);
    }
    return entry;
}

BODY(complex_csr)
{
    const km_classic *format = task->format;
    const int64_t row = km_share(task, thread, format->rows, 1);
    (void)multiply_rows(task, (km_path_point){row, format->csr.offsets[row]},
                        km_share(task, thread + 1, format->rows, 1));
}

BODY(complex_csr_merge)
{
    const km_classic *format = task->format;
    const km_path_point end = format->starts[thread + 1];
    const int64_t entry = multiply_rows(task, format->starts[thread], end.row);
    const pair rest = scaling_of(task).alpha * sum_entries(format, task->input, entry, end.entry);
    task->carries[thread] = (km_carry){entry < end.entry ? end.row : -1, rest[0], rest[1]};
}
