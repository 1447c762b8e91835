/* Sorts the reads from x into bands of columns. bands.cl has the method. */
#include "spmv/packed_csr.h"

enum { STRETCH_ENTRIES = 1024, BAND_DEPTH = 4 }; /* the second as in bands.cl */

km_gpu_argument km_sort_into_bands(km_gpu_task *task, int bands, km_gpu_argument columns)
{
    const km_spmv *matrix = km_matrix_of(task);
    const int64_t stretch_count = km_divide_up(matrix->nnz, STRETCH_ENTRIES),
                  groups = km_gpu_groups_for(task, stretch_count);
    const km_gpu_argument entries = KM_INT(matrix->nnz), stretches = KM_INT(stretch_count),
                          length = KM_INT(STRETCH_ENTRIES),
                          width = KM_INT(km_divide_up(matrix->cols, bands)),
                          places =
                              km_gpu_upload(task, NULL, bands * stretch_count, sizeof(int32_t)),
                          sources = km_gpu_upload(task, NULL, matrix->nnz, sizeof(int32_t));
    km_gpu_launch_now(task, (km_gpu_launch){"bands", "count_bands", groups,
                                            KM_ARGUMENTS(entries, stretches, length, width,
                                                         KM_INT(bands), columns, places)});
    km_sum_counts_before(task, places, bands * stretch_count);
    km_gpu_launch_now(task, (km_gpu_launch){"bands", "sort_into_bands", groups,
                                            KM_ARGUMENTS(entries, stretches, length, width, places,
                                                         columns, sources)});
    km_gpu_discard(task, places);
    return sources;
}

km_gpu_argument km_add_band_copy(km_gpu_task *task, km_gpu_argument sources)
{
    const int64_t entries = km_matrix_of(task)->nnz;
    const km_gpu_argument copy = KM_UPLOAD_VALUES(task, NULL, entries);
    km_gpu_add_launch(task,
                      (km_gpu_launch){"bands", "copy_bands",
                                      km_gpu_groups_for(task, km_divide_up(entries, BAND_DEPTH)),
                                      .starts_early = km_option_of(task->request, "early"),
                                      KM_ARGUMENTS(KM_INT(entries), sources, task->input, copy)});
    return copy;
}
