/* The `spmv` kernels for CUDA and OpenCL. The C files convert and upload, and the .cl files
 * compute. */
#pragma once

#include "formats/csr.h"
#include "gpu/task.h"
#include "product.h"

extern const km_kernel km_gpu_csr_scalar, km_gpu_csr_vector, km_gpu_csr_merge, km_gpu_coo,
    km_gpu_ell, km_gpu_hyb, km_gpu_dia, km_gpu_sell, km_gpu_row_blocks, km_gpu_slices,
    km_gpu_column_blocks, km_gpu_packed_csr, km_gpu_auto;

#define KM_GPU_SPMV_KERNELS                                                                        \
    &km_gpu_csr_scalar, &km_gpu_csr_vector, &km_gpu_csr_merge, &km_gpu_coo, &km_gpu_ell,           \
        &km_gpu_hyb, &km_gpu_dia, &km_gpu_sell, &km_gpu_row_blocks, &km_gpu_slices,                \
        &km_gpu_column_blocks, &km_gpu_packed_csr, &km_gpu_auto

/* Each of ours has transposed and scaled products. A typed one has every precision. */
#define KM_GPU_SPMV(builder, ...)                                                                  \
    KM_GPU_KERNEL("spmv", KM_SPMV_VERSION, builder, .parameters = km_all_products, __VA_ARGS__)
#define KM_GPU_TYPED_SPMV(builder, ...)                                                            \
    KM_GPU_KERNEL_IN(km_all_precisions, km_gpu_wrappers, "spmv", KM_SPMV_VERSION, builder,         \
                     .parameters = km_all_products, __VA_ARGS__)

/* The arguments for OUTPUT_PARAMETERS in common.cl. */
#define KM_GPU_OUTPUT(task)                                                                        \
    km_gpu_real_argument(task, km_alpha_of(km_matrix_of(task))),                                   \
        km_gpu_real_argument(task, km_beta_of(km_matrix_of(task))), (task)->output

static inline const km_spmv *km_matrix_of(const km_gpu_task *task)
{
    return task->request->problem->data;
}

typedef struct km_gpu_csr {
    km_gpu_argument offsets, columns, values;
} km_gpu_csr;

km_status km_gpu_upload_csr(km_gpu_task *task, const km_spmv *matrix, km_gpu_csr *csr,
                            km_error *error);

extern const km_option km_early_option;

/* A split is (row, first part, parts). Returns how many have more than `few` parts. */
int64_t km_move_long_splits_first(km_quad *splits, int64_t count, int few);

/* The limit of packed_csr's option `bands`. */
enum { KM_MOST_BANDS = 256 };

/* Rows longer than KM_LONG_ROW are left out of the tuned formats, and cut into pieces; see
 * common.cl. */
enum { KM_LONG_ROW = 512, KM_PIECE_ARGUMENTS = 7 };

/* Adds `launch`, with one more group for each piece of the rows longer than `longest_kept`. The
 * pieces' arguments go before the launch's own. */
km_status km_gpu_launch_with_pieces(km_gpu_task *task, int64_t longest_kept, km_gpu_launch launch,
                                    km_error *error);

/* log2 of how many threads, up to 32, must share a row so that each has at most `depth` entries. */
static inline int km_lane_bits(int64_t length, int64_t depth)
{
    int bits = 0;
    while (bits < 5 && depth << bits < length)
        bits++;
    return bits;
}
