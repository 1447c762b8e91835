/* Packed CSR on the host's side. common_packed.cl has the format. */
#pragma once

#include "spmv/kernels.h"

enum { KM_PACKED_CHUNK = 512 };

typedef struct km_packed_csr {
    int64_t chunks;
    km_gpu_argument headers, records, values;
    km_gpu_argument carries; /* for each chunk, its part of a row that goes on */
    /* The rows that go on over a chunk's end, as (row, first chunk, ends that it crosses). */
    km_quad *splits;
    int64_t split_count;
} km_packed_csr;

/* Converts the task's matrix, whose columns on the device are below `cols`, and frees `csr`. */
km_status km_pack_csr(km_gpu_task *task, km_gpu_csr csr, int64_t cols, km_packed_csr *packed,
                      km_error *error);
/* Adds the launch that multiplies the chunks, as the options `schedule` and `threads` say. */
km_status km_schedule_packed_csr(km_gpu_task *task, const km_packed_csr *packed, km_gpu_argument x);

/* Points `columns` into a copy of x that has a number for each entry. Returns the column that each
 * of those numbers comes from. */
km_gpu_argument km_sort_into_bands(km_gpu_task *task, int bands, km_gpu_argument columns);
/* Adds the launch that makes that copy, and returns the copy. */
km_gpu_argument km_add_band_copy(km_gpu_task *task, km_gpu_argument sources);

/* Replaces each int in the buffer by the sum of those before it, and returns the sum of all. A
 * failure goes to the task's status. */
int64_t km_sum_counts_before(km_gpu_task *task, km_gpu_argument counts, int64_t length);
