/* SpMM on the CPU: plain CSR, panels, and the candidates of `auto`. */
#include "spmm.h"

#include "tuner.h"

enum { AHEAD_BYTES = 2048, LEAST_AHEAD = 4, MOST_AHEAD = 32, LINE_BYTES = 64 };

static km_status build_csr(km_cpu_task *task, km_setup *setup, km_error *error)
{
    const km_spmm *problem = task->request->problem->data;
    km_cpu_csr_arrays *csr = NULL;
    KM_TAKE(&task->pool, csr, 1, error);
    task->format = csr;
    KM_TRY(km_cpu_copy_matrix(task, problem->matrix, csr, error));
    return KM_CHOOSE_BODY(task, spmm_csr, setup, error);
}

/* Writing a row of Y costs about as much as two columns of a panel. */
static int64_t cost_before(const km_panels *panels, int64_t panel)
{
    return panels->offsets[panel] + 2 * km_first_row_of(panels, panel);
}

static void share_panels(const km_cpu_task *task, km_cpu_panels *format)
{
    const km_panels *panels = &format->panels;
    for (int64_t thread = 0, panel = 0; thread <= task->threads; thread++) {
        const int64_t cost = km_share(task, (int)thread, cost_before(panels, panels->count), 1);
        while (cost_before(panels, panel) < cost)
            panel++;
        format->starts[thread] = panel;
    }
}

/* The copies lie on huge pages, near the threads that read them. */
static km_status keep_panels(km_cpu_task *task, km_panels built, km_panels *kept, km_error *error)
{
    const int64_t columns = built.offsets[built.count];
    *kept = built;
    if (built.first_rows)
        kept->first_rows =
            km_cpu_copy(task, built.first_rows, (built.count + 1) * (int64_t)sizeof(int32_t));
    kept->offsets = km_cpu_copy(task, built.offsets, (built.count + 1) * (int64_t)sizeof(int64_t));
    kept->columns = km_cpu_copy(task, built.columns, columns * (int64_t)sizeof(int32_t));
    kept->values = km_cpu_copy(task, built.values, columns * built.height * task->value_bytes);
    return km_pool_status(&task->pool, error);
}

static km_status convert(km_cpu_task *task, km_panels *panels, km_error *error)
{
    const km_spmm *problem = task->request->problem->data;
    km_pool scratch = {0};
    km_panels built;
    km_status status = km_panels_build(&scratch, problem->matrix,
                                       km_choice_number(task->request, "height"), &built, error);
    if (status == KM_OK)
        status = keep_panels(task, built, panels, error);
    km_pool_free(&scratch);
    return status;
}

static km_status build_panels(km_cpu_task *task, km_setup *setup, km_error *error)
{
    const km_spmm *problem = task->request->problem->data;
    const int64_t row_bytes = problem->k * task->value_bytes;
    km_cpu_panels *format = NULL;
    KM_TAKE(&task->pool, format, 1, error);
    task->format = format;
    KM_TAKE(&task->pool, format->starts, task->threads + 1, error);
    KM_TRY(convert(task, &format->panels, error));
    share_panels(task, format);
    format->ahead = km_option_of(task->request, "prefetch") *
                    (int)KM_LESSER(KM_GREATER(AHEAD_BYTES / row_bytes, LEAST_AHEAD), MOST_AHEAD);
    format->streams = km_option_of(task->request, "streaming") && row_bytes % (LINE_BYTES / 2) == 0;
    KM_TRY(KM_CHOOSE_BODY(task, spmm_panels, setup, error));
    return KM_OK;
}

static const km_option height =
    KM_CHOICE_OPTION("height", "1", KM_WORDS("1", "3"), "rows of a panel, at most", "1", "3");
static const km_option prefetch =
    KM_INTEGER_OPTION("prefetch", "1", 0, 1, "1 fetches rows of X before they are needed", NULL);
static const km_option streaming =
    KM_INTEGER_OPTION("streaming", "1", 0, 1,
                      "1 writes Y past the caches, where its rows are multiples of 32 bytes", NULL);

const km_kernel km_cpu_spmm_csr = KM_CPU_KERNEL("spmm", KM_SPMM_VERSION, build_csr, .name = "csr",
                                                .help = "the plain loops, as many rows a thread",
                                                .options = KM_OPTIONS(&km_threads_option));
const km_kernel km_cpu_spmm_panels = KM_CPU_KERNEL(
    "spmm", KM_SPMM_VERSION, build_panels, .name = "panels",
    .help = "rows that share their loads from X, with Y in registers",
    .options = KM_OPTIONS(&km_threads_option, &km_isa_option, &height, &prefetch, &streaming));

static void propose(const km_case *task, km_candidates *candidates)
{
    const km_spmm *problem = task->problem->data;
    const int rows = km_entries_a_panel_column(problem->matrix, 3) > 1.6 ? 3 : 1;
    const bool y_is_large = (int64_t)task->problem->output_bytes > 4 * km_private_cache_bytes(task);
    km_propose(candidates, "panels height=%d prefetch=1 streaming=%d", rows, y_is_large);
    km_propose(candidates, "panels height=%d prefetch=0 streaming=%d", rows, y_is_large);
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
