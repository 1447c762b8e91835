/* The candidates of SpMM's `auto` on the CPU. */
#include "spmm.h"

#include "tuner.h"

enum { STRETCHES = 31, STRETCH_ENTRIES = 16384, CACHED_ROWS = 512 };

/* The share of the entries that load a row of X again, after a small cache has lost it. Long rows
 * have no part in that, since their pieces already go by their columns. */
static double repeated_loads(const km_spmv *matrix)
{
    int64_t entries = 0, misses = 0;
    for (int i = 0; i < STRETCHES; i++) {
        uint32_t cached[CACHED_ROWS] = {0};
        int64_t row = km_merge_path(matrix, (matrix->rows + matrix->nnz) * i / STRETCHES).row;
        for (int64_t left = STRETCH_ENTRIES; left > 0 && row < matrix->rows; row++) {
            const int32_t *columns = matrix->columns + matrix->row_offsets[row];
            const int64_t length = km_row_length(matrix, row);
            for (int64_t k = 0; length <= KM_LONG_PANEL && k < length; k++)
                misses += km_misses(cached, CACHED_ROWS, (uint32_t)columns[k]);
            entries += KM_LESSER(length, left);
            left -= length;
        }
    }
    return (double)misses / (double)entries - (double)matrix->cols / (double)matrix->nnz;
}

static bool might_gain_by_order(const km_case *task)
{
    const km_spmm *problem = task->problem->data;
    return problem->layout == KM_ROW_MAJOR && problem->matrix->nnz &&
           (int64_t)task->problem->input_bytes > km_private_cache_bytes(task) &&
           repeated_loads(problem->matrix) > 0.2;
}

/* Out of their order, rows always gain by being fetched, so those candidates skip that trial. */
static void propose(const km_case *task, km_candidates *candidates)
{
    const km_spmm *problem = task->problem->data;
    const double sharing = km_entries_a_panel_column(problem->matrix, KM_TALLEST_PANEL);
    const int likeliest = sharing < 2 ? 1 : KM_TALLEST_PANEL;
    const char *access = km_has_whole_lines(problem) ? "streaming" : "fetching";
    if (sharing < 2.2)
        km_propose(candidates, "panels height=1");
    if (sharing > 1.5)
        km_propose(candidates, "panels height=%d", KM_TALLEST_PANEL);
    if (!might_gain_by_order(task))
        return;
    km_propose(candidates, "panels height=%d order=clusters access=%s", likeliest, access);
    km_propose(candidates, "panels height=%d order=columns access=%s", likeliest, access);
}

static const km_tuner tuner = {(const km_kernel *const[]){KM_CPU_SPMM_KERNELS, NULL}, propose};

const km_kernel km_cpu_spmm_auto = {.size = sizeof(km_kernel),
                                    .workload = "spmm",
                                    .workload_version = KM_SPMM_VERSION,
                                    .name = "auto",
                                    .help = "the fastest of ours in a short trial",
                                    .precisions = km_both_precisions,
                                    .options = KM_OPTIONS(&km_threads_option, &km_isa_option),
                                    .data = &tuner,
                                    KM_TUNER_FUNCTIONS};
