/* Helpers for a CPU kernel that calls somebody else's library. */
#pragma once

#include "cpu/task.h"
#include "product.h"

KM_BEGIN_C

/* Adds `threads=N` to the case's `detail`: how many of the task's threads compute with the input.
 * Call it last in `build`. It runs an iteration, or up to eight while a thread has had no work, so
 * the kernel must bear an input of NaNs. It also pins any thread that the library has replaced.
 * The precision must not be a half one. */
km_status km_cpu_report_threads(km_cpu_task *task, km_setup *setup, km_error *error);

/* Consecutive rows of an SpMV task's matrix, as a matrix of their own with all of its columns. */
typedef struct km_cpu_rows {
    int32_t rows, nnz; /* either may be 0 */
    km_cpu_csr_arrays csr;
    void *output; /* their part of the task's */
} km_cpu_rows;

/* For a library without threads: gives each thread a copy of whole rows, on its own NUMA node. The
 * parts have about the same sum of rows and entries. */
km_status km_cpu_split_rows(km_cpu_task *task, km_cpu_rows **parts, km_error *error);

KM_END_C
