/* Helpers for a CPU kernel that calls somebody else's library. */
#include "cpu/library.h"

#include "formats/csr.h"

#include <fenv.h>
#include <omp.h>
#include <stdio.h>

/* With a dynamic schedule, a thread that wakes late may get nothing of one iteration. */
enum { MOST_TRIES = 8 };

static void fill_input_with_signalling_nans(const km_cpu_task *task)
{
    const size_t bytes = km_needs_double(task->precision) ? sizeof(double) : sizeof(float);
    const int64_t count = (int64_t)(task->request->problem->input_bytes / bytes);
#pragma omp parallel for
    for (int64_t i = 0; i < count; i++) {
        if (bytes == sizeof(float))
            ((uint32_t *)task->input)[i] = 0x7fa00000;
        else
            ((uint64_t *)task->input)[i] = 0x7ff4000000000000;
    }
}

/* Sets computed[thread] if that thread has raised FE_INVALID, and lowers the flag. */
static void collect_flags(const km_cpu_task *task, bool *computed)
{
    /* A thread that starts in the region below inherits this one's flags. */
    computed[0] |= fetestexcept(FE_INVALID) != 0;
    (void)feclearexcept(FE_INVALID);
#pragma omp parallel num_threads(task->threads)
    {
        computed[omp_get_thread_num()] |= fetestexcept(FE_INVALID) != 0;
        (void)feclearexcept(FE_INVALID);
    }
}

/* Libraries tell how many threads they may use, but not how many they do. Any arithmetic on a
 * signalling NaN raises a flag, though, and each thread has its own flags. */
static km_status count_threads(km_cpu_task *task, bool *computed, int *count, km_error *error)
{
    collect_flags(task, computed);
    memset(computed, 0, (size_t)task->threads * sizeof *computed);
    for (int tries = 0; tries < MOST_TRIES && *count < task->threads; tries++) {
        KM_TRY(km_cpu_task_run(task, 1, NULL, error));
        collect_flags(task, computed);
        *count = 0;
        for (int thread = 0; thread < task->threads; thread++)
            *count += computed[thread];
    }
    return KM_OK;
}

km_status km_cpu_report_threads(km_cpu_task *task, km_setup *setup, km_error *error)
{
    int count = 0;
    /* GCC's OpenMP ends the threads that a smaller team leaves over, and their successors start on
     * the CPU of this one. */
    KM_TRY(km_team_pin(task->request, &task->threads, error));
    bool *computed = calloc((size_t)task->threads, sizeof *computed);
    if (!computed)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "the host has no memory left");
    fill_input_with_signalling_nans(task);
    const km_status status = count_threads(task, computed, &count, error);
    free(computed);
    KM_TRY(status);
    const size_t used = strlen(setup->detail);
    (void)snprintf(setup->detail + used, sizeof setup->detail - used, "%sthreads=%d",
                   used ? " " : "", count);
    KM_TRY(km_team_pin(task->request, &task->threads, error));
    return km_cpu_task_write(task, KM_INPUT, NULL, error);
}

static int64_t first_row(const km_cpu_task *task, const km_spmv *matrix, int thread)
{
    return km_merge_path(matrix, km_share(task, thread, matrix->rows + matrix->nnz, 1)).row;
}

/* A failure is left in the pool's status. */
static void copy_rows(km_cpu_task *task, int thread, km_cpu_rows *part)
{
    const km_spmv *matrix = task->request->problem->data;
    const int64_t first = first_row(task, matrix, thread);
    const int64_t rows = first_row(task, matrix, thread + 1) - first;
    const int64_t start = matrix->row_offsets[first];
    const int64_t nnz = matrix->row_offsets[first + rows] - start;
    const km_cpu_csr_arrays csr = {km_pool_take(&task->pool, rows + 1, sizeof(int32_t)),
                                   km_pool_take(&task->pool, nnz, sizeof(int32_t)),
                                   km_pool_take(&task->pool, nnz, task->value_bytes)};
    *part = (km_cpu_rows){(int32_t)rows, (int32_t)nnz, csr,
                          (char *)task->output + first * task->value_bytes};
    if (!csr.offsets || !csr.columns || !csr.values)
        return;
    for (int64_t row = 0; row <= rows; row++)
        csr.offsets[row] = (int32_t)(matrix->row_offsets[first + row] - start);
    if (!nnz)
        return;
    memcpy(csr.columns, matrix->columns + start, (size_t)nnz * sizeof(int32_t));
    memcpy(csr.values, (const char *)matrix->values + start * task->value_bytes,
           (size_t)nnz * task->value_bytes);
}

km_status km_cpu_split_rows(km_cpu_task *task, km_cpu_rows **parts, km_error *error)
{
    KM_TRY(km_check_offsets(((const km_spmv *)task->request->problem->data)->nnz, error));
    KM_TAKE(&task->pool, *parts, task->threads, error);
#pragma omp parallel for schedule(static, 1)
    for (int thread = 0; thread < task->threads; thread++)
        copy_rows(task, thread, *parts + thread);
    return km_pool_status(&task->pool, error);
}
