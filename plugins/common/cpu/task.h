/* The vtable of every CPU kernel. A kernel supplies only its `build`, which converts the input and
 * sets either `body` or `call`. It adds to `memory_bytes` what is not in the task's pool. */
#pragma once

#include "cpu/team.h"

typedef struct km_cpu_task km_cpu_task;

/* One thread's share of an iteration. */
typedef void km_body(const km_cpu_task *task, int thread);

/* What a thread has summed for a row that another writes; added once all threads are done. */
typedef struct km_carry {
    _Alignas(64) int64_t row; /* or -1 */
    double sum;
} km_carry;

struct km_cpu_task {
    const km_case *request;
    uint32_t value_bytes;
    int threads;
    void *input, *output;
    km_pool pool;
    void *format;
    km_body *body;
    km_carry *carries; /* one a thread */
    bool carries_used;
    km_status (*call)(km_cpu_task *task,
                      km_error *error); /* a library that brings its own threads */
    void (*close)(km_cpu_task *task);
};

/* The km_kernel.data of such a kernel. */
typedef struct km_cpu_kernel {
    km_status (*build)(km_cpu_task *task, km_setup *setup, km_error *error);
} km_cpu_kernel;

/* Where a thread's equal share of `count` items starts, on a multiple of `grain`. */
static inline int64_t km_share(const km_cpu_task *task, int thread, int64_t count, int64_t grain)
{
    return KM_LESSER(km_divide_up(count, grain) * thread / task->threads * grain, count);
}

/* A copy in the task's pool whose pages the threads have touched in equal shares, or NULL. */
void *km_cpu_copy(km_cpu_task *task, const void *source, int64_t bytes);

typedef struct km_cpu_csr_arrays {
    int32_t *offsets, *columns;
    void *values;
} km_cpu_csr_arrays;

/* Such a copy of an SpMV task's matrix, with 32-bit offsets. */
km_status km_cpu_copy_csr(km_cpu_task *task, km_cpu_csr_arrays *csr, km_error *error);
/* Makes the task write zeros, for a library that refuses a matrix without entries. */
km_status km_cpu_zero_output(km_cpu_task *task);

km_status km_cpu_task_setup(const km_case *request, km_setup *setup, km_error *error);
km_status km_cpu_task_run(void *state, uint64_t iterations, km_timing *timing, km_error *error);
km_status km_cpu_task_verify(void *state, void *output, km_error *error);
void km_cpu_task_teardown(void *state);
km_status km_cpu_task_write(void *state, uint32_t vector, const void *bytes, km_error *error);
km_status km_cpu_task_evict(void *state, km_error *error);

#define KM_CPU_KERNEL(workload_name, version, builder, ...)                                        \
    {                                                                                              \
        .size = sizeof(km_kernel), .workload = (workload_name), .workload_version = (version),     \
        .precisions = km_both_precisions, .data = &(const km_cpu_kernel){builder},                 \
        .setup = km_cpu_task_setup, .run = km_cpu_task_run, .verify = km_cpu_task_verify,          \
        .teardown = km_cpu_task_teardown, .write = km_cpu_task_write, .evict = km_cpu_task_evict,  \
        __VA_ARGS__                                                                                \
    }
#define KM_CPU_SPMV(builder, ...) KM_CPU_KERNEL("spmv", KM_SPMV_VERSION, builder, __VA_ARGS__)
