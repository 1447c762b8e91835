/* A table an input, with the fastest kernel marked. */
#include "cli/summary.h"

#include "base/number.h"
#include "base/table.h"
#include "base/text.h"
#include "cli/terminal.h"
#include "compare/compare.h"

#include <math.h>

enum { MOST_TABLES = 64 };

static const char *unless_default(const km_row *row, const km_row_column *axis)
{
    const char *value = km_axis_get(&row->at, axis);
    return km_equal(value, km_axis_default(axis)) ? "" : value;
}

/* What sets one table apart from the next. An axis's default comes first. */
static int compare_problems(const km_row *a, const km_row *b)
{
    KM_EACH(axis, km_row_columns) {
        if (axis->axes != KM_SETTING_AXES)
            continue;
        const int order = strcmp(unless_default(a, axis), unless_default(b, axis));
        if (order)
            return order;
    }
    return 0;
}

static int compare_rows(const void *left, const void *right)
{
    const km_row *a = *(const km_row *const *)left, *b = *(const km_row *const *)right;
    return compare_problems(a, b) ? compare_problems(a, b) : KM_COMPARE(a->time_us, b->time_us);
}

static void print_heading(km_run *run, const km_row *row)
{
    km_arena *arena = &run->arena;

    km_strings parts = {0};
    if (*row->values &&
        !km_equal(row->workload, "spmv")) /* a matrix does not say what runs on it */
        KM_APPEND(arena, parts, row->workload);
    KM_EACH(name, run->extra_columns) {
        double value = 0;
        if (km_is_trait(&run->record, row->workload, *name) &&
            km_parse_number(km_run_extra(run, row, *name), &value))
            KM_APPEND(arena, parts,
                      km_format(arena, "%s %s", *name,
                                value == rint(value) ? km_count_text(arena, value)
                                                     : km_figure_text(arena, value)));
    }
    if (*row->values)
        KM_APPEND(arena, parts, km_format(arena, "%s values", row->values));
    if (isfinite(row->reorder_ms))
        KM_APPEND(arena, parts,
                  km_format(arena, "reordered in %s", km_time_text(arena, 1e-3 * row->reorder_ms)));
    printf("%s%s%s\n", km_printable(arena, row->input), parts.count ? ": " : "",
           km_printable(arena, km_join(arena, parts, ", ")));
}

/* A column is shown only where it tells rows apart. */
static bool varies(const km_row **rows, size_t count, const char *name)
{
    const km_row_column *column = km_row_column_named(name);
    for (size_t i = 1; i < count; i++)
        if (!km_equal(km_row_text(rows[i], column), km_row_text(rows[0], column)))
            return true;
    return false;
}

static const char *device_label(km_arena *arena, const km_row *row)
{
    return km_equal(row->device_id, "cpu")
               ? "CPU"
               : km_format(arena, "%.24s %.12s", row->device, row->device_id);
}

/* Whether `compare` could not show the row to be behind the fastest at all. */
static bool is_tied(const km_row *fastest, const km_row *row)
{
    km_pair pair = {fastest, row}, *listed = &pair;
    return km_judge_rivals((km_pair_list){&listed, 1}, 0).low <= 0;
}

static void print_table(km_run *run, const km_row **rows, size_t count)
{
    km_arena *arena = &run->arena;
    km_table table = {.arena = arena};
    const bool devices = varies(rows, count, "device_id"),
               environments = varies(rows, count, "environment");
    KM_TABLE_ROW(&table, "", "kernel", "", "device", "environment", ">time", ">95%", ">GFLOP/s",
                 ">GB/s", ">set-up", "notes");
    const km_row *first = NULL;
    for (size_t i = 0; i < count; i++) {
        const km_row *row = rows[i];
        const bool fastest = i == 0 || compare_problems(row, rows[i - 1]);
        first = fastest ? row : first;
        const double spread = 100 * (row->time_hi_us / row->time_us - 1);
        KM_TABLE_ROW(&table,
                     fastest               ? "*"
                     : is_tied(first, row) ? "~"
                                           : "",
                     km_kernel_label(arena, &row->at), km_setting_label(arena, &row->at),
                     devices ? device_label(arena, row) : "", environments ? row->environment : "",
                     km_time_text(arena, 1e-6 * row->time_us),
                     !isfinite(spread) ? ""
                     : spread >= 100
                         ? "wide"
                         : km_format(arena, spread < 9.95 ? "±%.1f%%" : "±%.0f%%", spread),
                     row->gflops > 0 ? km_figure_text(arena, row->gflops) : "",
                     row->gbytes_s > 0 ? km_figure_text(arena, row->gbytes_s) : "",
                     isnan(row->setup_ms) ? "" : km_time_text(arena, 1e-3 * row->setup_ms),
                     km_format(arena, "%s%s%s", row->detail,
                               *row->detail && *row->flags ? "; " : "", row->flags))
            ->marked = fastest;
    }
    print_heading(run, rows[0]);
    km_table_write(&table, stdout, "  ", km_use_colour(stdout));
    putchar('\n');
}

/* What `kmeter compare --by` answers. False if no two cases differ in that alone. */
static bool print_answer(const km_run *run, const char *by)
{
    km_comparison comparison = {km_threshold_of(run), .by = by};
    const bool paired = km_pair_levels(&comparison, run, NULL, &(km_error){0}) == KM_OK;
    if (paired) {
        km_comparison_judge(&comparison);
        km_write_answer(&comparison, stdout, km_use_colour(stdout));
    }
    km_arena_free(&comparison.arena);
    return paired;
}

void km_print_summary(km_run *run)
{
    km_failures failures = {0};
    const km_row **ok = KM_NEW(&run->arena, const km_row *, run->rows.count);
    size_t count = 0, tables = 0;
    KM_EACH(row, run->rows) {
        km_failures_add(&run->arena, &failures, row);
        if (row->status == KM_OK)
            ok[count++] = row;
    }
    for (size_t first = 0, last = 0; first < count; first = last) {
        while (last < count && km_axes_equal(&ok[first]->at, &ok[last]->at, KM_PREPARED_AXES))
            last++;
        km_sort(ok + first, last - first, sizeof(const km_row *), compare_rows);
        if (tables++ < MOST_TABLES)
            print_table(run, ok + first, last - first);
    }
    if (tables > MOST_TABLES)
        printf("results.csv has the other %zu inputs.\n\n", tables - MOST_TABLES);
    km_failures_print(&run->arena, &failures);
    const bool gate = run->record.environments.count > 1;
    if (count && !print_answer(run, gate ? "environment" : "kernel") && !gate)
        (void)print_answer(run, "reorder");
}
