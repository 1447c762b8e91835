/* The km_kernel functions for a kernel on the CPU. The kernel supplies only `build`, which converts
 * the input and sets either `body` or `call`. Memory from the task's pool is counted and freed for
 * it; `build` adds any other to setup->memory_bytes. */
#pragma once

#include "cpu/team.h"

KM_BEGIN_C

typedef struct km_cpu_task km_cpu_task;
struct km_spmv;

/* One thread's share of an iteration. */
typedef void km_body(const km_cpu_task *task, int thread);

/* A thread's partial sum for an output element that another thread writes. If `carries_used` is
 * set, it is added to that element once all threads are done. */
typedef struct km_carry {
    KM_ALIGNED(64) int64_t row; /* or -1 */
    double sum;
    double imaginary; /* in a complex precision */
} km_carry;

struct km_cpu_task {
    const km_case *request;
    uint32_t value_bytes; /* 8 if `precision` is NULL */
    int threads;
    void *input, *output;
    km_pool pool;
    void *format;      /* the kernel's own: its converted input */
    km_body *body;     /* is called by every thread, once in each iteration */
    km_carry *carries; /* one for each thread */
    bool carries_used;
    /* Instead of `body`: is called once in each iteration, for a library with its own threads. */
    km_status (*call)(km_cpu_task *task, km_error *error);
    void (*close)(km_cpu_task *task); /* frees what is not in the pool; may be NULL */
    const km_precision *precision;    /* NULL for a workload's own, such as "u32" */
    km_pool transpose;                /* which `request` may point into; see product.h */
};

/* The km_kernel.data of a CPU kernel. */
typedef struct km_cpu_kernel {
    km_status (*build)(km_cpu_task *task, km_setup *setup, km_error *error);
} km_cpu_kernel;

/* Splits `count` items evenly, at multiples of `grain`, and returns the thread's first item. Its
 * share ends where that of `thread + 1` starts. */
static inline int64_t km_share(const km_cpu_task *task, int thread, int64_t count, int64_t grain)
{
    return KM_LESSER(km_divide_up(count, grain) * thread / task->threads * grain, count);
}

/* Copies `source` into the task's pool, or returns NULL. Each thread copies an equal share, which
 * puts those pages on its NUMA node. A NULL source gives zeros. */
void *km_cpu_copy(km_cpu_task *task, const void *source, int64_t bytes);

typedef struct km_cpu_csr_arrays {
    int32_t *offsets, *columns;
    void *values;
} km_cpu_csr_arrays;

/* Copies a matrix in the same way, with 32-bit offsets; or an SpMV task's own. */
km_status km_cpu_copy_matrix(km_cpu_task *task, const struct km_spmv *matrix,
                             km_cpu_csr_arrays *csr, km_error *error);
km_status km_cpu_copy_csr(km_cpu_task *task, km_cpu_csr_arrays *csr, km_error *error);
/* Makes the task write zeros, for a library that refuses a matrix without entries. */
km_status km_cpu_zero_output(km_cpu_task *task);

/* Times bodies that can all run on the task's `format`, and gives the index of the fastest. A near
 * tie goes to the earlier one. Set the task's `body` afterwards. */
km_status km_cpu_find_fastest_body(km_cpu_task *task, km_body *const *bodies, int count,
                                   int *fastest, km_setup *setup, km_error *error);

km_status km_cpu_task_setup(const km_case *request, km_setup *setup, km_error *error);
km_status km_cpu_task_run(void *state, uint64_t iterations, km_timing *timing, km_error *error);
km_status km_cpu_task_verify(void *state, void *output, km_error *error);
void km_cpu_task_teardown(void *state);
km_status km_cpu_task_write(void *state, uint32_t vector, const void *bytes, km_error *error);
km_status km_cpu_task_evict(void *state, km_error *error);

/* Conjugate gradients, around any SpMV kernel that has these functions. */
extern const km_kernel *const km_cpu_wrappers[];

/* Initializes a km_kernel. The last arguments are further members: .name, .help, .options. */
#define KM_CPU_KERNEL(workload_name, version, builder, ...)                                        \
    KM_CPU_KERNEL_IN(km_both_precisions, km_cpu_wrappers, workload_name, version, builder,         \
                     __VA_ARGS__)
/* The same, with other lists for `precisions` and `wrappers`. */
#define KM_CPU_KERNEL_IN(precision_list, wrapper_list, workload_name, version, builder, ...)       \
    KM_MERGED(km_kernel, (__VA_ARGS__), .size = sizeof(km_kernel), .workload_version = (version),  \
              .workload = (workload_name), .precisions = (precision_list),                         \
              .data = KM_LASTING_ARRAY(km_cpu_kernel, {builder}), .setup = km_cpu_task_setup,      \
              .run = km_cpu_task_run, .verify = km_cpu_task_verify,                                \
              .teardown = km_cpu_task_teardown, .write = km_cpu_task_write,                        \
              .evict = km_cpu_task_evict, .wrappers = (wrapper_list))
#define KM_CPU_SPMV(builder, ...) KM_CPU_KERNEL("spmv", KM_SPMV_VERSION, builder, __VA_ARGS__)

KM_END_C
