/* SpMM on the CPU: plain CSR, and panels. */
#include "spmm.h"

enum { DIRECT, FETCHING, STREAMING, FASTEST };
enum { NARROWEST_BYTES = 16 };

static const char *const accesses[] = {"direct", "fetching", "streaming", "fastest", NULL};

static km_status build_csr(km_cpu_task *task, km_setup *setup, km_error *error)
{
    const km_spmm *problem = task->request->problem->data;
    km_cpu_csr_arrays *csr = NULL;
    KM_TAKE(&task->pool, csr, 1, error);
    task->format = csr;
    KM_TRY(km_cpu_copy_matrix(task, problem->matrix, csr, error));
    return KM_CHOOSE_BODY(task, spmm_csr, setup, error);
}

/* Writing a row of Y costs about as much as two steps. */
static void share_slices(const km_cpu_task *task, km_cpu_panels *format)
{
    const km_panel_slices *slices = &format->slices;
    const int64_t slice_cost = 2 * (int64_t)format->height;
    for (int64_t thread = 0, slice = 0; thread <= task->threads; thread++) {
        const int64_t cost =
            km_share(task, (int)thread, slices->steps + slice_cost * slices->count, 1);
        while (slice < slices->count && slices->heads[slice].first_step + slice_cost * slice < cost)
            slice++;
        format->starts[thread] = slice;
    }
}

/* What vectors leave over of a row is done one number at a time, so narrower ones may do better. */
static km_isa isa_for(int64_t row_bytes)
{
    km_isa isa = km_best_isa();
    while (isa != KM_PORTABLE && row_bytes % (NARROWEST_BYTES << isa) >= NARROWEST_BYTES)
        isa--;
    return isa;
}

static km_body *body_for(const km_cpu_task *task, km_isa isa, int access)
{
    if (access == DIRECT)
        return KM_BODIES_BY_ISA(task, panels)[isa];
    return access == FETCHING ? KM_BODIES_BY_ISA(task, panels_fetching)[isa]
                              : KM_BODIES_BY_ISA(task, panels_streaming)[isa];
}

/* Whether fetching ahead pays depends on the processor and on how the columns scatter. */
static km_status choose_access(km_cpu_task *task, km_isa isa, bool can_stream, km_setup *setup,
                               km_error *error)
{
    const int asked = km_option_of(task->request, "access");
    if (asked != FASTEST && !km_takes_any_isa(task)) { /* as when `auto` replays a choice */
        task->body = body_for(task, isa, asked);
        return KM_OK;
    }
    km_ways ways = {0};
    for (int access = DIRECT; access < FASTEST; access++) {
        if (asked == FASTEST ? access == STREAMING && !can_stream : access != asked)
            continue;
        (void)snprintf(ways.details[ways.count], sizeof *ways.details, "isa=%s%s%s",
                       km_isa_names[isa], asked == FASTEST ? " access=" : "",
                       asked == FASTEST ? accesses[access] : "");
        ways.bodies[ways.count++] = body_for(task, isa, access);
    }
    return km_take_fastest_way(task, &ways, setup, error);
}

static km_status build_panels(km_cpu_task *task, km_setup *setup, km_error *error)
{
    const km_spmm *problem = task->request->problem->data;
    const int64_t row_bytes =
        problem->layout == KM_ROW_MAJOR ? problem->k * task->value_bytes : task->value_bytes;
    const km_isa isa = km_isa_of(task, isa_for(row_bytes));
    const int64_t part_bytes = NARROWEST_BYTES << isa;
    km_cpu_panels *format = NULL;
    KM_TRY(KM_CHOOSE_BODY(task, panels, setup, error)); /* which fails if the CPU lacks that set */
    KM_TAKE(&task->pool, format, 1, error);
    task->format = format;
    format->height = km_choice_number(task->request, "height");
    format->teams = format->height == 1 && row_bytes % part_bytes == 0 &&
                            row_bytes <= KM_SIDE_BY_SIDE_PARTS * part_bytes
                        ? KM_SIDE_BY_SIDE
                        : 1;
    const km_slice_shape shape = {format->teams, 1, 1, 0, km_option_of(task->request, "order")};
    KM_TRY(km_panel_slices_build(&task->pool, problem->matrix, format->height, shape,
                                 &format->slices, error));
    KM_TAKE(&task->pool, format->starts, task->threads + 1, error);
    KM_TAKE_SIZED(&task->pool, format->buffer, format->slices.buffer_rows * problem->k,
                  task->value_bytes, error);
    share_slices(task, format);
    return choose_access(task, isa,
                         km_has_whole_lines(problem) || (isa != KM_PORTABLE && format->teams > 1),
                         setup, error);
}

static const km_option height =
    KM_CHOICE_OPTION("height", "1", KM_WORDS("1", "3"), "rows of a panel, at most", "1", "3");
static const km_option access_option =
    KM_CHOICE_OPTION("access", "fastest", accesses,
                     "`fetching` asks for rows of X and Y ahead of their use; `streaming` does so "
                     "for X, and writes Y past the caches; `fastest` times all",
                     "direct", "streaming");
static const km_option order = KM_CHOICE_OPTION(
    "order", "rows", KM_WORDS("rows", "columns", "clusters"),
    "panels are taken by their rows, by their middle columns, or in clusters that share columns",
    NULL);

const km_kernel km_cpu_spmm_csr = KM_CPU_KERNEL("spmm", KM_SPMM_VERSION, build_csr, .name = "csr",
                                                .help = "the plain loops, as many rows a thread",
                                                .options = KM_OPTIONS(&km_threads_option));
const km_kernel km_cpu_spmm_panels = KM_CPU_KERNEL(
    "spmm", KM_SPMM_VERSION, build_panels, .name = "panels",
    .help = "rows that share their loads from X, with Y in registers",
    .options = KM_OPTIONS(&km_threads_option, &km_isa_option, &height, &order, &access_option));
