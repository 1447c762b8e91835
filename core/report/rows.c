/* The table of all rows: some as HTML, which needs no script, and all as compact data for
 * script.js. */
#include "report/page.h"

#include "base/error.h"
#include "base/number.h"
#include "base/table.h"
#include "base/text.h"
#include "report/row_data.h"

#include <math.h>

enum { MOST_PLAIN_ROWS = 2000, MOST_HISTORY_ROWS = 20000 };

struct column {
    const char *name;
    bool numeric;
};

typedef KM_LIST(struct column) column_list;

static const char *text_in(km_arena *arena, km_cell cell, const char *name)
{
    const km_row *row = cell.row;
    if (km_equal(name, "run"))
        return cell.run->folder;
    if (km_equal(name, "kernel"))
        return km_kernel_label(arena, &row->at);
    if (km_equal(name, "notes"))
        return *row->reason ? row->reason
                            : km_format(arena, "%s%s%s", row->detail,
                                        *row->detail && *row->flags ? "; " : "", row->flags);
    return km_row_text(row, km_row_column_named(name));
}

static double number_in(km_cell cell, const char *name)
{
    return km_equal(name, "±%") ? 100 * (cell.row->time_hi_us / cell.row->time_us - 1)
                                : km_run_number(cell.run, cell.row, name);
}

/* A column is left out if it is empty, or if it only says where and is the same in every row. */
static void consider(km_arena *arena, column_list *columns, km_cells cells, struct column column,
                     bool always)
{
    const char *first =
        cells.count && !column.numeric ? text_in(arena, *cells.items, column.name) : "";
    KM_EACH(known, *columns)
        if (km_equal(known->name, column.name))
            return;
    for (size_t i = 0; i < cells.count && !always; i++)
        always = column.numeric ? number_in(cells.items[i], column.name) > 0
                                : !km_equal(text_in(arena, cells.items[i], column.name), first);
    if (always)
        KM_APPEND(arena, *columns, column);
}

static column_list choose_columns(km_model *model, km_cells cells)
{
    static const char *const places[] = {"run",       "environment", "workload", "input",  "kernel",
                                         "precision", "cache",       "dispatch", "values", "device",
                                         "host",      "status",      NULL},
                             *const always[] = {"input", "kernel", "status", NULL},
                             *const figures[] = {
                                 "time_us",        "±%",       "gflops",   "gbytes_s",   "roofline",
                                 "cache_roofline", "energy_j", "setup_ms", "reorder_ms", NULL};
    column_list columns = {0};
    KM_EACH_LISTED(name, places)
        consider(&model->arena, &columns, cells, (struct column){*name, false},
                 km_contains(km_strings_of(always), *name));
    KM_EACH(axis, km_row_columns)
        if (axis->axes && axis->added)
            consider(&model->arena, &columns, cells, (struct column){axis->name, false}, false);
    KM_EACH_LISTED(name, figures)
        consider(&model->arena, &columns, cells, (struct column){*name, true}, false);
    KM_EACH(counter, km_row_columns)
        if (counter->counter_noise)
            consider(&model->arena, &columns, cells, (struct column){counter->name, true}, false);
    KM_EACH(section, model->sections)
        consider(&model->arena, &columns, cells, (struct column){section->size_column, true},
                 false);
    consider(&model->arena, &columns, cells, (struct column){"notes", false}, true);
    return columns;
}

static void write_plain_row(FILE *file, column_list columns, km_cell cell)
{
    km_arena arena = {0};
    (void)fputs(km_status_is_failure(cell.row->status) ? "<tr class=\"bad\">"
                : cell.row->status != KM_OK            ? "<tr class=\"skipped\">"
                                                       : "<tr>",
                file);
    KM_EACH(column, columns) {
        const double number = column->numeric ? number_in(cell, column->name) : NAN;
        (void)fprintf(file, "<td%s>%s", column->numeric ? " class=\"n\"" : "",
                      !column->numeric   ? km_html_text(&arena, text_in(&arena, cell, column->name))
                      : isfinite(number) ? km_figure_text(&arena, number)
                                         : "");
    }
    (void)fputs("</tr>\n", file);
    km_arena_free(&arena);
}

/* Where there are too many, the failures come first. */
static void write_plain(FILE *file, km_arena *arena, column_list columns, km_cells cells)
{
    const bool all = cells.count <= MOST_PLAIN_ROWS;
    size_t written = 0;
    (void)fprintf(file, "<div class=\"scroll long%s\"><table id=\"rows\"><thead><tr>",
                  all ? "" : " lazy");
    KM_EACH(column, columns)
        (void)fprintf(file, "<th%s>%s</th>", column->numeric ? " class=\"n\"" : "",
                      km_html_text(arena, column->name));
    (void)fputs("</tr></thead>\n<tbody>\n", file);
    for (int pass = all; pass < 2; pass++)
        KM_EACH(cell, cells)
            if ((all || km_status_is_failure(cell->row->status) == !pass) &&
                written++ < MOST_PLAIN_ROWS)
                write_plain_row(file, columns, *cell);
    (void)fprintf(
        file, "</tbody></table></div>\n<p id=\"shown\" class=\"aside\">%s</p>\n",
        all ? ""
            : km_format(arena,
                        "Without JavaScript, %d of %zu rows are shown. results.csv has them all.",
                        MOST_PLAIN_ROWS, cells.count));
}

static void write_data(FILE *file, column_list columns, km_cells cells)
{
    km_row_data data = {0};
    KM_EACH(column, columns) {
        km_arena scratch = {0};
        KM_EACH(cell, cells)
            if (column->numeric)
                km_row_data_add_number(&data, number_in(*cell, column->name));
            else
                km_row_data_add_text(&data, text_in(&scratch, *cell, column->name));
        km_row_data_end_column(&data);
        km_arena_free(&scratch);
    }
    km_row_data_finish(&data, file);
}

/* None for a long history, whose page would be slow to open. */
static km_cells all_cells(km_model *model)
{
    const km_report_request *request = model->request;
    km_cells cells = {0};
    for (const km_run *run = request->runs; run < request->runs + request->run_count; run++) {
        KM_EACH(row, run->rows)
            KM_APPEND(&model->arena, cells, {row, run});
        if (request->history && cells.count > MOST_HISTORY_ROWS)
            return (km_cells){0};
    }
    return cells;
}

void km_write_all_rows(FILE *file, km_model *model)
{
    const km_cells all = all_cells(model), cells = all.count ? all : model->current;
    const column_list columns = choose_columns(model, cells);
    (void)fputs("<section id=\"results\">\n<h2>All results</h2>\n<p id=\"controls\" hidden><input "
                "id=\"filter\" type=\"search\" aria-label=\"Filter\" placeholder=\"Filter by "
                "words, or as in time_us&gt;10\">\n"
                "<select id=\"status\" aria-label=\"Status\"><option value=\"\">any "
                "status</option></select></p>\n",
                file);
    if (cells.count > all.count)
        (void)fputs("<p class=\"aside\">Only the latest row of each case. The result folders have "
                    "the rest.</p>\n",
                    file);
    write_plain(file, &model->arena, columns, cells);
    (void)fputs("<button id=\"more\" hidden>Show more</button>\n</section>\n", file);
    write_data(file, columns, cells);
}
