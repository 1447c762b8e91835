/* SpMM as plain loops. */
#include "../spmm.h"
#include "typed.h"

BODY(spmm_csr)
{
    const km_spmm problem = *(const km_spmm *)task->request->problem->data;
    const km_cpu_csr_arrays csr = *(const km_cpu_csr_arrays *)task->format;
    const km_strides in = km_strides_of(&problem, problem.matrix->cols),
                     out = km_strides_of(&problem, problem.matrix->rows);
    const real *values = csr.values;
    for (int64_t row = km_share(task, thread, problem.matrix->rows, 1),
                 last = km_share(task, thread + 1, problem.matrix->rows, 1);
         row < last; row++) {
        real *restrict y = (real *)task->output + row * out.row;
        for (int64_t j = 0; j < problem.k; j++)
            y[j * out.column] = 0;
        for (int64_t entry = csr.offsets[row]; entry < csr.offsets[row + 1]; entry++) {
            const real *x = (const real *)task->input + csr.columns[entry] * in.row;
            for (int64_t j = 0; j < problem.k; j++)
                y[j * out.column] += values[entry] * x[j * in.column];
        }
    }
}
