/* A matrix in MKL, and the kernels that use it. */
#pragma once

#include "cpu/library.h"

#include <mkl.h>

enum { KM_EXPECTED_CALLS = 100000 };

extern const km_kernel km_mkl_spmv[2], km_mkl_spmm[2], km_mkl_cg[2];
extern const struct matrix_descr km_general;

/* The start of a task's `format`. */
typedef struct km_mkl_matrix {
    sparse_matrix_t handle;
} km_mkl_matrix;

static inline sparse_matrix_t km_mkl_handle(const km_cpu_task *task)
{
    return ((const km_mkl_matrix *)task->format)->handle;
}

/* How a workload uses the matrix. */
typedef struct km_mkl_use {
    const km_spmv *matrix;
    size_t format_bytes;
    km_status (*call)(km_cpu_task *task, km_error *error);
    /* Tells the inspector what the calls will be. If NULL, there is no inspection. */
    sparse_status_t (*hint)(const km_cpu_task *task);
    km_status (*prepare)(km_cpu_task *task,
                         km_error *error); /* the rest of the format; may be NULL */
} km_mkl_use;

km_status km_mkl_build(km_cpu_task *task, km_mkl_use use, km_setup *setup, km_error *error);
km_status km_mkl_status(sparse_status_t outcome, const char *call, km_error *error);

/* Defines a workload's two kernels. `build` is also told whether to inspect. */
#define KM_MKL_KERNELS(array, precisions, workload, version, build, ...)                           \
    static km_status build_csr(km_cpu_task *task, km_setup *setup, km_error *error)                \
    {                                                                                              \
        return build(task, false, setup, error);                                                   \
    }                                                                                              \
    static km_status build_optimized(km_cpu_task *task, km_setup *setup, km_error *error)          \
    {                                                                                              \
        return build(task, true, setup, error);                                                    \
    }                                                                                              \
    const km_kernel array[2] = {                                                                   \
        KM_CPU_KERNEL_IN(precisions, NULL, workload, version, build_csr, .name = "csr",            \
                         .help = "MKL's CSR", __VA_ARGS__),                                        \
        KM_CPU_KERNEL_IN(precisions, NULL, workload, version, build_optimized,                     \
                         .name = "optimized",                                                      \
                         .help = "MKL after its inspector has chosen a format", __VA_ARGS__)}
