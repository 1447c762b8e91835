/* The km_kernel functions for a kernel on the CPU. */
#include "cpu/task.h"

#include "product.h"

#include <omp.h>
#include <stdlib.h>

enum { PAGE_BYTES = 4096, PARALLEL_BYTES = 256 << 10 };

/* A page goes to the NUMA node of the thread that touches it first. A NULL source is zeros. */
static void copy_in_shares(const km_cpu_task *task, char *target, const char *source, int64_t bytes)
{
#pragma omp parallel for if (bytes > PARALLEL_BYTES)
    for (int thread = 0; thread < task->threads; thread++) {
        const int64_t first = km_share(task, thread, bytes, PAGE_BYTES),
                      last = km_share(task, thread + 1, bytes, PAGE_BYTES);
        if (source)
            memcpy(target + first, source + first, (size_t)(last - first));
        else
            memset(target + first, 0, (size_t)(last - first));
    }
}

void *km_cpu_copy(km_cpu_task *task, const void *source, int64_t bytes)
{
    void *copy = km_pool_take(&task->pool, bytes, 1);
    if (copy)
        copy_in_shares(task, copy, source, bytes);
    return copy;
}

static km_status write_zeros(km_cpu_task *task, km_error *error)
{
    return km_cpu_task_write(task, KM_OUTPUT, NULL, error);
}

km_status km_cpu_zero_output(km_cpu_task *task)
{
    task->call = write_zeros;
    return KM_OK;
}

km_status km_cpu_task_setup(const km_case *request, km_setup *setup, km_error *error)
{
    km_cpu_task *task = NULL;
    KM_NEW_STATE(task, setup, error);
    const km_precision *precision = km_precision_named(request->problem->precision);
    *task = (km_cpu_task){.request = request,
                          .value_bytes = precision ? precision->bytes : sizeof(double),
                          .precision = precision};
    KM_TRY(km_copy_transpose(&task->request, &task->transpose, error));
    KM_TRY(km_team_pin(request, &task->threads, error));
    task->input = km_cpu_copy(task, NULL, (int64_t)request->problem->input_bytes);
    task->output = km_cpu_copy(task, NULL, (int64_t)request->problem->output_bytes);
    KM_TAKE(&task->pool, task->carries, task->threads, error);
    for (int thread = 0; thread < task->threads; thread++)
        task->carries[thread] = (km_carry){.row = -1};
    KM_TRY(km_pool_status(&task->pool, error));
    const uint64_t vector_bytes = task->pool.bytes;
    KM_TRY(((const km_cpu_kernel *)request->kernel_data)->build(task, setup, error));
    setup->memory_bytes += task->pool.bytes - vector_bytes;
    return km_pool_status(&task->pool, error);
}

static void add_carries(const km_cpu_task *task)
{
    const km_precision *precision = km_precision_of_size(task->precision, task->value_bytes);
    const int64_t parts = 1 + precision->is_complex;
    for (const km_carry *carry = task->carries; carry < task->carries + task->threads; carry++)
        for (int64_t part = 0, at = carry->row * parts; carry->row >= 0 && part < parts;
             part++, at++)
            km_put(precision, task->output, at,
                   km_load(precision, task->output, at) + (part ? carry->imaginary : carry->sum));
}

/* Each iteration starts and joins its own team, as one call from a solver would. */
km_status km_cpu_task_run(void *state, uint64_t iterations, km_timing *timing, km_error *error)
{
    (void)timing;
    km_cpu_task *task = state;
    for (uint64_t i = 0; i < iterations; i++) {
        if (task->call) {
            KM_TRY(task->call(task, error));
            continue;
        }
#pragma omp parallel num_threads(task->threads)
        task->body(task, omp_get_thread_num());
        if (task->carries_used)
            add_carries(task);
    }
    return KM_OK;
}

km_status km_cpu_task_verify(void *state, void *output, km_error *error)
{
    (void)error;
    const km_cpu_task *task = state;
    memcpy(output, task->output, task->request->problem->output_bytes);
    return KM_OK;
}

km_status km_cpu_task_write(void *state, uint32_t vector, const void *bytes, km_error *error)
{
    (void)error;
    const km_cpu_task *task = state;
    const km_problem *problem = task->request->problem;
    copy_in_shares(task, vector == KM_INPUT ? task->input : task->output, bytes,
                   (int64_t)(vector == KM_INPUT ? problem->input_bytes : problem->output_bytes));
    return KM_OK;
}

km_status km_cpu_task_evict(void *state, km_error *error)
{
    return km_team_evict(((km_cpu_task *)state)->request, error);
}

void km_cpu_task_teardown(void *state)
{
    km_cpu_task *task = state;
    if (task->close)
        task->close(task);
    km_pool_free(&task->pool);
    km_pool_free(&task->transpose);
    free(task);
}
