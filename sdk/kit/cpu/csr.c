/* Copies an SpMV task's matrix to the NUMA nodes of the threads that read it. */
#include "formats/csr.h"
#include "cpu/task.h"

km_status km_cpu_copy_csr(km_cpu_task *task, km_cpu_csr_arrays *csr, km_error *error)
{
    return km_cpu_copy_matrix(task, task->request->problem->data, csr, error);
}

km_status km_cpu_copy_matrix(km_cpu_task *task, const km_spmv *matrix, km_cpu_csr_arrays *csr,
                             km_error *error)
{
    KM_TRY(km_narrow_offsets(&task->pool, matrix, &csr->offsets, error));
    csr->columns = km_cpu_copy(task, matrix->columns, matrix->nnz * (int64_t)sizeof(int32_t));
    csr->values = km_cpu_copy(task, matrix->values, matrix->nnz * task->value_bytes);
    return km_pool_status(&task->pool, error);
}
