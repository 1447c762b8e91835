/* The classic formats on the CPU. */
#include "kernels.h"

static km_status start(km_cpu_task *task, km_classic **format, km_error *error)
{
    KM_TAKE(&task->pool, *format, 1, error);
    **format = (km_classic){.rows = km_matrix_of(task)->rows, .cols = km_matrix_of(task)->cols};
    task->format = *format;
    KM_TAKE(&task->pool, (*format)->starts, task->threads + 1, error);
    return KM_OK;
}

static km_status build_csr(km_cpu_task *task, km_setup *setup, km_error *error)
{
    km_classic *format = NULL;
    KM_TRY(start(task, &format, error));
    KM_TRY(km_cpu_copy_csr(task, &format->csr, error));
    return task->precision->is_complex ? KM_CHOOSE_BODY(task, complex_csr, setup, error)
                                       : KM_CHOOSE_BODY(task, csr, setup, error);
}

static km_status build_csr_merge(km_cpu_task *task, km_setup *setup, km_error *error)
{
    const km_spmv *matrix = km_matrix_of(task);
    km_classic *format = NULL;
    KM_TRY(start(task, &format, error));
    KM_TRY(km_cpu_copy_csr(task, &format->csr, error));
    for (int thread = 0; thread <= task->threads; thread++)
        format->starts[thread] =
            km_merge_path(matrix, km_share(task, thread, matrix->rows + matrix->nnz, 1));
    task->carries_used = true;
    return task->precision->is_complex ? KM_CHOOSE_BODY(task, complex_csr_merge, setup, error)
                                       : KM_CHOOSE_BODY(task, csr_merge, setup, error);
}

/* Each thread gets as many entries, and owns the rows from that of its first entry on. */
static void share_entries(km_cpu_task *task, km_classic *format)
{
    for (int thread = 0; thread <= task->threads; thread++) {
        const int64_t entry = km_share(task, thread, format->coo.count, 1);
        format->starts[thread] =
            (km_path_point){thread == 0                 ? 0
                            : entry < format->coo.count ? format->coo.rows[entry]
                                                        : format->rows,
                            entry};
    }
    task->carries_used = true;
}

static km_status build_coo(km_cpu_task *task, km_setup *setup, km_error *error)
{
    km_classic *format = NULL;
    KM_TRY(start(task, &format, error));
    KM_TRY(km_coo_build(&task->pool, km_matrix_of(task), 0, &format->coo, error));
    share_entries(task, format);
    return KM_CHOOSE_BODY(task, coo, setup, error);
}

static km_status build_ell(km_cpu_task *task, km_setup *setup, km_error *error)
{
    km_classic *format = NULL;
    KM_TRY(start(task, &format, error));
    KM_TRY(km_ell_build(&task->pool, task->request, &format->ell, error));
    km_set_detail(setup, "width=%lld", (long long)(format->ell.slots / format->ell.height));
    return KM_CHOOSE_BODY(task, ell, setup, error);
}

static km_status build_hyb(km_cpu_task *task, km_setup *setup, km_error *error)
{
    km_classic *format = NULL;
    KM_TRY(start(task, &format, error));
    KM_TRY(km_hyb_build(&task->pool, task->request, &format->ell, &format->coo, error));
    km_set_detail(setup, "width=%lld", (long long)(format->ell.slots / format->ell.height));
    share_entries(task, format);
    return KM_CHOOSE_BODY(task, hyb, setup, error);
}

static km_status build_dia(km_cpu_task *task, km_setup *setup, km_error *error)
{
    km_classic *format = NULL;
    KM_TRY(start(task, &format, error));
    KM_TRY(km_dia_build(&task->pool, task->request, &format->dia, error));
    return KM_CHOOSE_BODY(task, dia, setup, error);
}

const km_kernel km_cpu_csr = KM_OWN_SPMV(km_complex_precisions, build_csr, .name = "csr",
                                         .help = "the plain loop, as many rows a thread",
                                         .options = KM_OPTIONS(&km_threads_option));
const km_kernel km_cpu_csr_merge = KM_OWN_SPMV(
    km_complex_precisions, build_csr_merge, .name = "csr_merge",
    .help = "CSR, equal shares of rows and entries", .options = KM_OPTIONS(&km_threads_option));
const km_kernel km_cpu_coo = KM_OWN_SPMV(km_both_precisions, build_coo, .name = "coo",
                                         .help = "coordinates, as many entries a thread",
                                         .options = KM_OPTIONS(&km_threads_option));
const km_kernel km_cpu_ell = KM_OWN_SPMV(
    km_both_precisions, build_ell, .name = "ell", .help = "all rows padded to the longest",
    .options = KM_OPTIONS(&km_threads_option, &km_max_padding_option));
const km_kernel km_cpu_hyb = KM_OWN_SPMV(km_both_precisions, build_hyb, .name = "hyb",
                                         .help = "ELL for a typical row, COO for the rest",
                                         .options = KM_OPTIONS(&km_threads_option));
const km_kernel km_cpu_dia =
    KM_OWN_SPMV(km_both_precisions, build_dia, .name = "dia", .help = "whole diagonals",
                .options = KM_OPTIONS(&km_threads_option, &km_isa_option, &km_max_padding_option));
