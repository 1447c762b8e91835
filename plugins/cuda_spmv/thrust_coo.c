/* COO from Thrust's primitives. */
#include "vendor.h"

#include "formats/classic.h"
#include "thrust_product.h"

#include <stdlib.h>

struct library {
    km_thrust_product product;
    km_gpu_task *task;
    bool has_empty_rows;
};

static km_status enqueue(void *opened, km_error *error)
{
    struct library *library = opened;
    if (library->has_empty_rows)
        KM_TRY(km_enqueue_zeroing(library->task, error));
    return library->product.count ? km_cuda_status(km_thrust_multiply(&library->product),
                                                   "thrust::reduce_by_key", error)
                                  : KM_OK;
}

static void close_library(void *opened)
{
    km_gpu_free(((struct library *)opened)->product.workspace);
    free(opened);
}

static km_status build(km_gpu_task *task, km_error *error)
{
    const km_spmv *matrix = km_matrix_of(task);
    km_coo coo;
    int32_t *filled_rows = NULL, filled = 0;
    if (km_wants_graph(task->request))
        return KM_FAIL(error, KM_UNSUPPORTED, "Thrust waits for the device, which a graph cannot");
    KM_TRY(km_check_offsets(matrix->nnz, error));
    KM_TRY(km_coo_build(&task->pool, matrix, 0, &coo, error));
    KM_TAKE(&task->pool, filled_rows, matrix->rows, error);
    for (int32_t row = 0; row < matrix->rows; row++)
        if (km_row_length(matrix, row))
            filled_rows[filled++] = row;
    struct library *library = malloc(sizeof *library);
    if (!library)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "the host has no memory left");
    *library = (struct library){{((km_cuda *)task->gpu)->stream, task->precision->id,
                                 (int32_t)coo.count, KM_UPLOAD(task, coo.rows, coo.count).buffer,
                                 KM_UPLOAD(task, coo.columns, coo.count).buffer,
                                 KM_UPLOAD(task, filled_rows, filled).buffer,
                                 KM_UPLOAD_VALUES(task, coo.values, coo.count).buffer,
                                 task->input.buffer, task->output.buffer},
                                task,
                                filled < matrix->rows};
    task->work = (km_gpu_work){.enqueue = enqueue, .library = library};
    task->close_library = close_library;
    return task->status;
}

const km_kernel km_thrust_coo =
    KM_GPU_KERNEL("spmv", KM_SPMV_VERSION, build, .parameters = km_transposed_products,
                  .name = "thrust_coo", .help = "Thrust's reduce_by_key over COO");
