/* A plugin written against the components `cpu` and `formats` and the tuner of 1.0.0. */
#include "cpu/task.h"
#include "formats/classic.h"
#include "formats/profile.h"
#include "tuner.h"

#include <kmeter/checking.h>

static const km_precision *precision_of(const km_cpu_task *task)
{
    return km_precision_named(task->value_bytes == 4 ? "f32" : "f64");
}

/* Each thread takes an equal stretch of the merge path, and carries its last row's partial sum. */
static void merge_body(const km_cpu_task *task, int thread)
{
    const km_spmv *matrix = task->request->problem->data;
    const km_cpu_csr_arrays *csr = task->format;
    const km_precision *type = precision_of(task);
    const int64_t steps = matrix->rows + matrix->nnz;
    km_path_point at = km_merge_path(matrix, km_share(task, thread, steps, 1));
    const km_path_point end = km_merge_path(matrix, km_share(task, thread + 1, steps, 1));
    for (;; at.row++) {
        double sum = 0;
        for (; at.entry < (at.row < end.row ? csr->offsets[at.row + 1] : end.entry); at.entry++)
            sum += km_load(type, csr->values, at.entry) *
                   km_load(type, task->input, csr->columns[at.entry]);
        if (at.row == end.row) {
            task->carries[thread] = (km_carry){at.row < matrix->rows ? at.row : -1, sum};
            return;
        }
        km_put(type, task->output, at.row, sum);
    }
}

static km_status build_merge(km_cpu_task *task, km_setup *setup, km_error *error)
{
    km_set_detail(setup, "isa=%s", km_isa_names[km_best_isa()]);
    KM_TAKE_SIZED(&task->pool, task->format, 1, sizeof(km_cpu_csr_arrays), error);
    task->body = merge_body;
    task->carries_used = true;
    return km_cpu_copy_csr(task, task->format, error);
}

static km_status call_sell(km_cpu_task *task, km_error *error)
{
    const km_spmv *matrix = task->request->problem->data;
    const km_sell *sell = task->format;
    const km_precision *type = precision_of(task);
    (void)error;
    for (int64_t position = 0; position < matrix->rows; position++) {
        const int32_t *range = sell->offsets + position / sell->height;
        double sum = 0;
        for (int64_t k = range[0] + position % sell->height; k < range[1]; k += sell->height)
            if (sell->columns[k] >= 0)
                sum +=
                    km_load(type, sell->values, k) * km_load(type, task->input, sell->columns[k]);
        km_put(type, task->output, sell->order ? sell->order[position] : position, sum);
    }
    return KM_OK;
}

static km_status build_sell(km_cpu_task *task, km_setup *setup, km_error *error)
{
    (void)setup;
    if (!((const km_spmv *)task->request->problem->data)->nnz)
        return km_cpu_zero_output(task);
    KM_TAKE_SIZED(&task->pool, task->format, 1, sizeof(km_sell), error);
    task->call = call_sell;
    return km_sell_build(&task->pool, task->request, km_choice_number(task->request, "height"),
                         km_option_of(task->request, "window"), task->format, error);
}

static const km_option height =
    KM_CHOICE_OPTION("height", "4", KM_WORDS("4", "8"), "rows of a slice", NULL);
static const km_kernel merge =
    KM_CPU_SPMV(build_merge, .name = "merge", .options = KM_OPTIONS(&km_threads_option));
static const km_kernel sell =
    KM_CPU_KERNEL("spmv", KM_SPMV_VERSION, build_sell, .name = "sell",
                  .options = KM_OPTIONS(&height, &km_window_option, &km_max_padding_option));

static void propose(const km_case *task, km_candidates *candidates)
{
    km_propose(candidates, "merge");
    km_propose(candidates, "sell height=%d",
               km_profile_of(task->problem->data).padding < 2 ? 8 : 4);
}

static const km_tuner tuner = {(const km_kernel *const[]){&merge, &sell, NULL}, propose};
static const km_kernel tuned = {.size = sizeof(km_kernel),
                                .workload = "spmv",
                                .workload_version = KM_SPMV_VERSION,
                                .name = "auto",
                                .precisions = km_both_precisions,
                                .data = &tuner,
                                KM_TUNER_FUNCTIONS};

KM_DEFINE_PLUGIN(.name = "old_cpu",
                 .kernels = (const km_kernel *const[]){&merge, &sell, &tuned, NULL},
                 .variables = KM_WORDS(KM_OPENMP_VARIABLES), .describe = km_cpu_describe,
                 .open = km_cpu_open)
