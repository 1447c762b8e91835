/* viennacl_spmv: ViennaCL's SpMV on OpenCL, as a baseline for opencl_spmv. */
#include "product.h"

#include "opencl/runtime.h"
#include "spmv/kernels.h"

enum { SLICE_ROWS = 32 }; /* ViennaCL's default */

static km_status open_product(km_gpu_task *task, const int32_t *offsets, int64_t slots,
                              km_error *error)
{
    const km_opencl *opencl = (km_opencl *)task->gpu;
    const km_viennacl_operands operands = {
        task->request->device_index, opencl->device,     opencl->context,     opencl->queue,
        km_matrix_of(task),          task->input.buffer, task->output.buffer, offsets};
    if (!operands.matrix->nnz)
        return KM_FAIL(error, KM_UNSUPPORTED, "ViennaCL has no matrices without entries");
    KM_TRY(km_viennacl_open(&operands, &task->work.library, error));
    task->setup->memory_bytes += (uint64_t)slots * (task->value_bytes + sizeof(int32_t));
    task->work.enqueue = km_viennacl_enqueue;
    task->close_library = km_viennacl_close;
    return KM_OK;
}

static km_status build_csr(km_gpu_task *task, km_error *error)
{
    const km_spmv *matrix = km_matrix_of(task);
    int32_t *offsets = NULL;
    KM_TRY(km_narrow_offsets(&task->pool, matrix, &offsets, error));
    task->setup->memory_bytes = (uint64_t)(matrix->rows + 1) * sizeof *offsets;
    return open_product(task, offsets, matrix->nnz, error);
}

static int64_t count_slots(const km_spmv *matrix)
{
    int64_t slots = 0;
    for (int64_t first = 0; first < matrix->rows; first += SLICE_ROWS) {
        int64_t longest = 0;
        for (int64_t row = first; row < KM_LESSER(first + SLICE_ROWS, matrix->rows); row++)
            longest = KM_GREATER(longest, km_row_length(matrix, row));
        slots += longest * SLICE_ROWS;
    }
    return slots;
}

static km_status build_sell(km_gpu_task *task, km_error *error)
{
    const int64_t slots = count_slots(km_matrix_of(task));
    KM_TRY(km_check_padding(task->request, (double)slots, error));
    KM_TRY(km_check_offsets(slots, error));
    return open_product(task, NULL, slots, error);
}

static km_status describe(km_inventory *inventory, km_error *error)
{
    const int version = km_viennacl_version();
    km_add_fact(inventory, inventory->add_fact, "viennacl", "%d.%d.%d", version / 10000,
                version / 100 % 100, version % 100);
    return km_gpu_describe(inventory, error);
}

static const km_kernel csr =
    KM_GPU_KERNEL("spmv", KM_SPMV_VERSION, build_csr, .name = "viennacl_csr",
                  .parameters = km_transposed_products, .help = "ViennaCL's CSR");
static const km_kernel sell =
    KM_GPU_KERNEL("spmv", KM_SPMV_VERSION, build_sell, .name = "viennacl_sell",
                  .parameters = km_transposed_products, .help = "ViennaCL's sliced ELL",
                  .options = KM_OPTIONS(&km_vendor_padding_option));
static const km_kernel *const kernels[] = {&csr, &sell, NULL};

KM_DEFINE_PLUGIN(.name = "viennacl_spmv", .help = "ViennaCL's SpMV on OpenCL", .kernels = kernels,
                 .variables = km_gpu_variables, .describe = describe, .open = km_gpu_open)
