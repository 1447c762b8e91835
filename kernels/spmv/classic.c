/* The classic formats on CUDA and OpenCL. */
#include "spmv/kernels.h"

#include "formats/classic.h"

enum { RUN = 7, SLICE_HEIGHT = 32 }; /* as in segmented.cl and padded.cl */

km_status km_gpu_upload_csr(km_gpu_task *task, const km_spmv *matrix, km_gpu_csr *csr,
                            km_error *error)
{
    int32_t *offsets = NULL;
    KM_TRY(km_check_offsets(matrix->rows, error));
    KM_TRY(km_narrow_offsets(&task->pool, matrix, &offsets, error));
    *csr = (km_gpu_csr){KM_UPLOAD(task, offsets, matrix->rows + 1),
                        KM_UPLOAD(task, matrix->columns, matrix->nnz),
                        KM_UPLOAD_VALUES(task, matrix->values, matrix->nnz)};
    return task->status;
}

static km_status build_csr_scalar(km_gpu_task *task, km_error *error)
{
    const int64_t rows = km_matrix_of(task)->rows;
    km_gpu_csr csr;
    KM_TRY(km_gpu_upload_csr(task, km_matrix_of(task), &csr, error));
    return km_gpu_add_launch(
        task, (km_gpu_launch){"csr", "csr_scalar", km_gpu_groups_for(task, rows),
                              KM_ARGUMENTS(KM_INT(rows), csr.offsets, csr.columns, csr.values,
                                           task->input, KM_GPU_OUTPUT(task))});
}

static km_status build_csr_vector(km_gpu_task *task, km_error *error)
{
    const km_spmv *matrix = km_matrix_of(task);
    const int lanes = km_choice_number(task->request, "lanes");
    const int bits =
        lanes ? km_lane_bits(lanes, 1)
              : km_lane_bits(KM_GREATER(matrix->nnz / KM_GREATER(matrix->rows, 1), 3), 2);
    km_gpu_csr csr;
    KM_TRY(km_gpu_upload_csr(task, km_matrix_of(task), &csr, error));
    km_set_detail(task->setup, "lanes=%d", 1 << bits);
    return km_gpu_add_launch(
        task,
        (km_gpu_launch){"csr", "csr_vector", km_gpu_groups_for(task, matrix->rows << bits),
                        .local_bytes = km_gpu_scratch(task, 1),
                        KM_ARGUMENTS(KM_INT(matrix->rows), KM_INT(bits), csr.offsets, csr.columns,
                                     csr.values, task->input, KM_GPU_OUTPUT(task))});
}

static int64_t tile_steps(const km_gpu_task *task)
{
    return (int64_t)task->gpu->group * RUN;
}

/* Adds a launch of segmented.cl with the carries as its last arguments, and one that adds them. */
static km_status launch_with_carries(km_gpu_task *task, km_gpu_launch launch)
{
    const km_gpu_argument rows = km_gpu_upload(task, NULL, launch.groups, sizeof(int32_t)),
                          sums = KM_UPLOAD_VALUES(task, NULL, launch.groups);
    km_gpu_argument *end = launch.arguments;
    while (end->size)
        end++;
    end[0] = rows;
    end[1] = sums;
    launch.local_bytes = km_gpu_scratch(task, RUN + 1) +
                         (tile_steps(task) + task->gpu->group + 1) * (int64_t)sizeof(int32_t);
    (void)km_gpu_add_launch(task, launch);
    return km_gpu_add_launch(
        task,
        (km_gpu_launch){"segmented", "add_carries", km_gpu_groups_for(task, launch.groups - 1),
                        KM_ARGUMENTS(KM_INT(km_matrix_of(task)->rows), KM_INT(launch.groups - 1),
                                     rows, sums, KM_GPU_OUTPUT(task))});
}

static km_status build_csr_merge(km_gpu_task *task, km_error *error)
{
    const km_spmv *matrix = km_matrix_of(task);
    const int64_t tiles = km_divide_up(matrix->rows + matrix->nnz, tile_steps(task));
    int32_t(*starts)[2] = NULL;
    km_gpu_csr csr;
    KM_TRY(km_gpu_upload_csr(task, km_matrix_of(task), &csr, error));
    KM_TAKE(&task->pool, starts, tiles + 1, error);
    for (int64_t tile = 0; tile <= tiles; tile++) {
        const km_path_point point = km_merge_path(matrix, tile * tile_steps(task));
        starts[tile][0] = (int32_t)point.row;
        starts[tile][1] = (int32_t)point.entry;
    }
    return launch_with_carries(
        task,
        (km_gpu_launch){"segmented", "csr_merge", tiles,
                        KM_ARGUMENTS(KM_UPLOAD(task, starts, tiles + 1), csr.offsets, csr.columns,
                                     csr.values, task->input, KM_GPU_OUTPUT(task))});
}

static km_status launch_coo(km_gpu_task *task, const km_coo *coo, km_error *error)
{
    KM_TRY(km_check_offsets(coo->count, error));
    return launch_with_carries(
        task,
        (km_gpu_launch){"segmented", "coo", km_divide_up(coo->count, tile_steps(task)),
                        KM_ARGUMENTS(KM_INT(coo->count), KM_UPLOAD(task, coo->rows, coo->count),
                                     KM_UPLOAD(task, coo->columns, coo->count),
                                     KM_UPLOAD_VALUES(task, coo->values, coo->count), task->input,
                                     KM_GPU_OUTPUT(task))});
}

static km_status build_coo(km_gpu_task *task, km_error *error)
{
    const km_spmv *matrix = km_matrix_of(task);
    km_coo coo;
    KM_TRY(km_check_offsets(KM_GREATER(matrix->nnz, matrix->rows), error));
    KM_TRY(km_coo_build(&task->pool, matrix, 0, &coo, error));
    KM_TRY(km_gpu_add_launch(
        task, (km_gpu_launch){"segmented", "start_rows", km_gpu_groups_for(task, matrix->rows),
                              KM_ARGUMENTS(KM_INT(matrix->rows), KM_GPU_OUTPUT(task))}));
    return launch_coo(task, &coo, error);
}

static km_status launch_ell(km_gpu_task *task, const km_sell *ell, km_error *error)
{
    const int64_t rows = km_matrix_of(task)->rows;
    KM_TRY(km_check_offsets(rows, error));
    km_set_detail(task->setup, "width=%lld", (long long)(ell->slots / ell->height));
    return km_gpu_add_launch(
        task, (km_gpu_launch){"padded", "ell", km_gpu_groups_for(task, rows),
                              KM_ARGUMENTS(KM_INT(rows), KM_INT(ell->height), KM_INT(ell->slots),
                                           KM_UPLOAD(task, ell->columns, ell->slots),
                                           KM_UPLOAD_VALUES(task, ell->values, ell->slots),
                                           task->input, KM_GPU_OUTPUT(task))});
}

static km_status build_ell(km_gpu_task *task, km_error *error)
{
    km_sell ell;
    KM_TRY(km_ell_build(&task->pool, task->request, &ell, error));
    return launch_ell(task, &ell, error);
}

static km_status build_hyb(km_gpu_task *task, km_error *error)
{
    km_sell ell;
    km_coo rest;
    KM_TRY(km_hyb_build(&task->pool, task->request, &ell, &rest, error));
    KM_TRY(launch_ell(task, &ell, error));
    return launch_coo(task, &rest, error);
}

static km_status build_sell(km_gpu_task *task, km_error *error)
{
    const int64_t rows = km_matrix_of(task)->rows;
    km_sell sell;
    KM_TRY(km_check_offsets(rows, error));
    KM_TRY(km_sell_build(&task->pool, task->request, SLICE_HEIGHT,
                         km_option_of(task->request, "window"), &sell, error));
    return km_gpu_add_launch(
        task, (km_gpu_launch){"padded", "sell", km_gpu_groups_for(task, rows),
                              KM_ARGUMENTS(KM_INT(rows), KM_INT(sell.order != NULL),
                                           KM_UPLOAD(task, sell.order, sell.order ? rows : 0),
                                           KM_UPLOAD(task, sell.offsets, sell.slices + 1),
                                           KM_UPLOAD(task, sell.columns, sell.slots),
                                           KM_UPLOAD_VALUES(task, sell.values, sell.slots),
                                           task->input, KM_GPU_OUTPUT(task))});
}

static km_status build_dia(km_gpu_task *task, km_error *error)
{
    const km_spmv *matrix = km_matrix_of(task);
    km_dia dia;
    KM_TRY(km_dia_build(&task->pool, task->request, &dia, error));
    km_set_detail(task->setup, "diagonals=%lld", (long long)dia.count);
    return km_gpu_add_launch(
        task,
        (km_gpu_launch){"padded", "dia", km_gpu_groups_for(task, matrix->rows),
                        KM_ARGUMENTS(KM_INT(matrix->rows), KM_INT(matrix->cols), KM_INT(dia.stride),
                                     KM_INT(dia.count), KM_UPLOAD(task, dia.offsets, dia.count),
                                     KM_UPLOAD_VALUES(task, dia.values, dia.count * dia.stride),
                                     task->input, KM_GPU_OUTPUT(task))});
}

static const km_option lanes =
    KM_CHOICE_OPTION("lanes", "auto", KM_WORDS("auto", "2", "4", "8", "16", "32"),
                     "threads a row; auto goes by the mean row", "auto", "32");

const km_kernel km_gpu_csr_scalar =
    KM_GPU_TYPED_SPMV(build_csr_scalar, .name = "csr_scalar", .help = "CSR, a thread a row");
const km_kernel km_gpu_csr_vector =
    KM_GPU_TYPED_SPMV(build_csr_vector, .name = "csr_vector",
                      .help = "CSR, a team of threads a row", .options = KM_OPTIONS(&lanes));
const km_kernel km_gpu_csr_merge = KM_GPU_SPMV(build_csr_merge, .name = "csr_merge",
                                               .help = "CSR, equal shares of rows and entries");
const km_kernel km_gpu_coo =
    KM_GPU_SPMV(build_coo, .name = "coo", .help = "coordinates, by segmented sums");
const km_kernel km_gpu_ell =
    KM_GPU_SPMV(build_ell, .name = "ell", .help = "all rows padded to the longest",
                .options = KM_OPTIONS(&km_max_padding_option));
const km_kernel km_gpu_hyb =
    KM_GPU_SPMV(build_hyb, .name = "hyb", .help = "ELL for a typical row, COO for the rest");
const km_kernel km_gpu_dia = KM_GPU_SPMV(build_dia, .name = "dia", .help = "whole diagonals",
                                         .options = KM_OPTIONS(&km_max_padding_option));
const km_kernel km_gpu_sell =
    KM_GPU_SPMV(build_sell, .name = "sell", .help = "slices of 32 rows, each padded to its longest",
                .options = KM_OPTIONS(&km_window_option, &km_max_padding_option));
