/* cpu_openmp's kernels. These files convert; bodies/ computes, and is compiled once for each
 * precision and instruction set. */
#pragma once

#include "cpu/task.h"
#include "formats/classic.h"
#include "formats/column_blocks.h"
#include "product.h"

extern const km_kernel km_cpu_csr, km_cpu_csr_merge, km_cpu_coo, km_cpu_ell, km_cpu_hyb, km_cpu_dia,
    km_cpu_sell, km_cpu_slices, km_cpu_blocks, km_cpu_column_blocks, km_cpu_auto;

#define KM_CPU_SPMV_KERNELS                                                                        \
    &km_cpu_csr, &km_cpu_csr_merge, &km_cpu_coo, &km_cpu_ell, &km_cpu_hyb, &km_cpu_dia,            \
        &km_cpu_sell, &km_cpu_slices, &km_cpu_blocks, &km_cpu_column_blocks, &km_cpu_auto

/* Each of ours has transposed and scaled products. */
#define KM_OWN_SPMV(precisions, builder, ...)                                                      \
    KM_CPU_KERNEL_IN(precisions, km_cpu_wrappers, "spmv", KM_SPMV_VERSION, builder,                \
                     .parameters = km_all_products, __VA_ARGS__)

#ifdef __x86_64__
#define KM_FOR_EACH_ISA(name) km_##name##_portable, km_##name##_avx2, km_##name##_avx512
#else
#define KM_FOR_EACH_ISA(name) km_##name##_portable
#endif
#define KM_DECLARE_BODY(name) km_body KM_FOR_EACH_ISA(name##_f32), KM_FOR_EACH_ISA(name##_f64)
KM_DECLARE_BODY(csr);
KM_DECLARE_BODY(csr_merge);
KM_DECLARE_BODY(complex_csr);
KM_DECLARE_BODY(complex_csr_merge);
KM_DECLARE_BODY(coo);
KM_DECLARE_BODY(ell);
KM_DECLARE_BODY(hyb);
KM_DECLARE_BODY(dia);
KM_DECLARE_BODY(packed_near);
KM_DECLARE_BODY(packed_far);
KM_DECLARE_BODY(packed_spread);
KM_DECLARE_BODY(packed_gathers_near);
KM_DECLARE_BODY(packed_gathers_far);
KM_DECLARE_BODY(packed_gathers_spread);
KM_DECLARE_BODY(column_blocks);
KM_DECLARE_BODY(stream);
KM_DECLARE_BODY(nbody_naive);
KM_DECLARE_BODY(nbody_tuned);
KM_DECLARE_BODY(fma);

/* Sets the task's body by its precision and its option `isa`. A kernel without that option gets the
 * portable body. */
#define KM_CHOOSE_BODY(task, name, setup, error)                                                   \
    km_choose_body(task, KM_BODIES_BY_ISA(task, name), setup, error)
#define KM_BODIES_BY_ISA(task, name)                                                               \
    (km_body *const[][KM_AVX512 + 1]){                                                             \
        {KM_FOR_EACH_ISA(name##_f32)},                                                             \
        {KM_FOR_EACH_ISA(name##_f64)}}[km_needs_double((task)->precision)]
km_status km_choose_body(km_cpu_task *task, km_body *const *by_isa, km_setup *setup,
                         km_error *error);
/* The option `isa`, with `best` in place of the word "best". */
km_isa km_isa_of(const km_cpu_task *task, km_isa best);
bool km_takes_any_isa(const km_cpu_task *task);

/* Bodies that do the same work, each with its `detail`. */
enum { KM_MOST_WAYS = 4 };
typedef struct km_ways {
    km_body *bodies[KM_MOST_WAYS];
    char details[KM_MOST_WAYS][48];
    int count;
} km_ways;
/* Sets the body that an earlier round chose, or else the fastest in a trial. */
km_status km_take_fastest_way(km_cpu_task *task, const km_ways *ways, km_setup *setup,
                              km_error *error);
/* Sets the body of the packed format by the options `isa`, `gather` and `fetch`. */
km_status km_choose_gather(km_cpu_task *task, km_setup *setup, km_error *error);
extern const km_option km_isa_option, km_gather_option, km_fetch_option;

static inline const km_spmv *km_matrix_of(const km_cpu_task *task)
{
    return task->request->problem->data;
}

enum { KM_LINE_BYTES = 64 };

/* Passes a line through a model of a direct-mapped cache, which starts as zeros. */
static inline bool km_misses(uint32_t *cached, uint32_t lines, uint32_t line)
{
    const bool misses = cached[line % lines] != line + 1;
    cached[line % lines] = line + 1;
    return misses;
}

/* The `format` of the classic kernels, each of which uses its own part. */
typedef struct km_classic {
    int64_t rows, cols;
    km_cpu_csr_arrays csr;
    km_path_point *starts; /* threads + 1 */
    km_coo coo;
    km_sell ell;
    km_dia dia;
} km_classic;

/* The `format` of column_blocks. */
typedef struct km_cpu_blocks_format {
    km_column_blocks blocks;
    void *slots;  /* of a scaled product: `most_slots` for each thread */
    bool fetches; /* x ahead of its use */
} km_cpu_blocks_format;
