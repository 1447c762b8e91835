/* Packed CSR on CUDA and OpenCL: converts, and lists the launches of a product. */
#include "spmv/packed_csr.h"

enum { FEW_CARRIES = 16 }; /* one thread adds up to this many */

static km_status add_cut_rows(km_gpu_task *task, const km_packed_csr *packed)
{
    const int64_t count = packed->split_count,
                  long_count = km_move_long_splits_first(packed->splits, count, FEW_CARRIES);
    return km_gpu_add_launch(
        task, (km_gpu_launch){"pieces", "add_cut_rows",
                              long_count + km_gpu_groups_for(task, count - long_count),
                              .local_bytes = km_gpu_scratch(task, 1),
                              .starts_early = km_option_of(task->request, "early"),
                              KM_ARGUMENTS(KM_INT(count), KM_INT(long_count),
                                           KM_UPLOAD(task, packed->splits, count), packed->carries,
                                           KM_GPU_OUTPUT(task))});
}

static km_status build(km_gpu_task *task, km_error *error)
{
    const km_spmv *matrix = km_matrix_of(task);
    const int bands = matrix->nnz ? km_option_of(task->request, "bands") : 1;
    km_gpu_csr csr;
    km_packed_csr packed;
    km_gpu_argument x = task->input;
    if (!matrix->rows)
        return KM_OK;
    KM_TRY(km_gpu_upload_csr(task, km_matrix_of(task), &csr, error));
    if (bands == 1) {
        KM_TRY(km_pack_csr(task, csr, matrix->cols, &packed, error));
    } else {
        const km_gpu_argument sources = km_sort_into_bands(task, bands, csr.columns);
        KM_TRY(km_pack_csr(task, csr, matrix->nnz, &packed, error));
        x = km_add_band_copy(task, sources);
    }
    KM_TRY(km_schedule_packed_csr(task, &packed, x));
    return add_cut_rows(task, &packed);
}

static const km_option schedule =
    KM_CHOICE_OPTION("schedule", "auto", KM_WORDS("auto", "interleaved", "contiguous"),
                     "the units go through the matrix side by side, or each through a part of its "
                     "own; auto times both",
                     "interleaved", "contiguous");
static const km_option threads = KM_INTEGER_OPTION(
    "threads", "640", 32, 640,
    "on each of the device's units, at most; f64 and c64 use up to 512, c128 up to 320", NULL);
static const km_option bands = KM_INTEGER_OPTION(
    "bands", "1", 1, KM_MOST_BANDS,
    "above 1, a launch of its own gathers from x, in so many bands of columns in turn", "3");

const km_kernel km_gpu_packed_csr = KM_GPU_TYPED_SPMV(
    build, .name = "packed_csr", .help = "CSR with runs of 16-bit columns, converted on the device",
    .options = KM_OPTIONS(&schedule, &threads, &bands, &km_early_option));
