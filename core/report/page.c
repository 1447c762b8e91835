/* The page: the answer first, then what it rests on. */
#include "report/page.h"

#include "base/error.h"
#include "base/number.h"
#include "base/table.h"
#include "base/text.h"
#include "base/version.h"
#include "results/failures.h"

enum { MOST_KERNELS_NAMED = 4 };

static const char head[] =
    "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
    "<link rel=\"icon\" href=\"data:,\">\n";

void km_write_charts(FILE *file, km_arena *arena, km_charts charts)
{
    KM_EACH(chart, charts)
        if (chart->svg)
            (void)fprintf(
                file, "<figure id=\"%s\">\n<h3>%s</h3>\n%s<figcaption>%s</figcaption>\n</figure>\n",
                chart->name, km_html_text(arena, chart->title), chart->svg,
                km_html_text(arena, chart->caption));
}

static void write_warnings(FILE *file, const km_page *page)
{
    km_arena *arena = &page->model->arena;
    const km_report_request *request = page->model->request;
    for (const km_run *run = request->runs; run < request->runs + request->run_count; run++)
        if (!run->record.complete)
            (void)fprintf(file, "<p class=\"warning\">The run in %s is incomplete.</p>\n",
                          km_html_text(arena, run->folder));
    if (*page->trouble)
        (void)fprintf(file, "<p class=\"warning\">%s</p>\n", km_html_text(arena, page->trouble));
    if (request->conditions.count)
        (void)fprintf(file, "<p class=\"aside\">Only cases with %s.</p>\n",
                      km_html_text(arena, km_join(arena, request->conditions, " and ")));
}

/* The last run in all its environments, and the cases that only earlier runs have. */
static km_cells current_cells(km_model *model)
{
    const km_run *last =
        model->sides.count ? model->sides.items[model->sides.count - 1].run : model->request->runs;
    km_cells cells = {0};
    KM_EACH(row, last->rows)
        KM_APPEND(&model->arena, cells, {row, last});
    KM_EACH(cell, model->latest)
        if (cell->run != last)
            KM_APPEND(&model->arena, cells, *cell);
    return cells;
}

static void write_answer(FILE *file, km_model *model, km_cells cells, const km_failures *failures)
{
    km_arena *arena = &model->arena;
    size_t ok = 0, failed = 0;
    KM_EACH(cell, cells) {
        ok += cell->row->status == KM_OK;
        failed += km_status_is_failure(cell->row->status);
    }
    const bool unsure =
        2 * model->comparison.verdicts[KM_INCONCLUSIVE] > model->comparison.outcomes[KM_BOTH_OK];
    if (model->comparison.sentence)
        (void)fprintf(file, "<p class=\"verdict %s\">%s</p>\n",
                      model->comparison.fails ? "bad"
                      : unsure                ? "warning"
                                              : "good",
                      km_html_text(arena, model->comparison.sentence));
    (void)fputs("<ul class=\"answers\">\n", file);
    KM_EACH(section, model->sections)
        (void)fprintf(file, "<li><a href=\"#s%s\">%s</a>: %s</li>\n", section->name,
                      km_html_text(arena, section->title), km_section_answer(arena, section));
    (void)fprintf(
        file,
        "</ul>\n<p class=\"counts\"><span class=\"good\">%s ok</span> <span class=\"%s\">%s "
        "failed</span> <span>%s skipped</span></p>\n<p class=\"aside\">%s</p>\n",
        km_count_text(arena, (double)ok), failed ? "bad" : "", km_count_text(arena, (double)failed),
        km_count_text(arena, (double)(cells.count - ok - failed)), km_machine_line(model));
    (void)fprintf(
        file,
        "<nav>%s%s<a href=\"#machine\">Machine</a> <a href=\"#results\">All results</a></nav>\n",
        model->comparison.sentence ? "<a href=\"#changes\">What changed</a> " : "",
        failures->groups.count ? "<a href=\"#troubles\">Failed and skipped</a> " : "");
}

static void write_failures(FILE *file, km_arena *arena, const km_failures *failures,
                           bool show_failed)
{
    km_table table = {.arena = arena};
    KM_TABLE_ROW(&table, "status", "kernels", ">cases", "first on", "reason");
    KM_EACH(group, failures->groups)
        if (km_status_is_failure(group->status) == show_failed)
            KM_TABLE_ROW(&table, km_status_name(group->status),
                         !*group->plugin ? "all"
                         : group->kernels.count > MOST_KERNELS_NAMED
                             ? km_format(arena, "%zu of %s", group->kernels.count, group->plugin)
                             : km_format(arena, "%s/%s", group->plugin,
                                         km_join(arena, group->kernels, ", ")),
                         km_count_text(arena, (double)group->count), group->example, group->reason);
    if (table.rows.count < 2)
        return;
    (void)fprintf(file, "<h2>%s</h2>\n", show_failed ? "Failed" : "Skipped");
    km_table_write_html(&table, file);
}

static void write_changes(FILE *file, km_model *model)
{
    km_comparison *comparison = &model->comparison;
    if (!comparison->sentence)
        return;
    const km_level *level = comparison->levels.items;
    (void)fputs("<section id=\"changes\">\n<h2>What changed</h2>\n", file);
    if (!comparison->by)
        (void)fprintf(file, "<p class=\"aside\">Old is %s, and new is %s.</p>\n",
                      km_html_text(&model->arena, level->old.run->folder),
                      km_html_text(&model->arena, level->new.run->folder));
    const size_t first = model->sides.count > 2 && model->change_charts.count &&
                         km_equal(model->change_charts.items->name, "trend");
    km_write_charts(file, &model->arena, (km_charts){model->change_charts.items, first});
    km_comparison_write(comparison, file, KM_AS_HTML, false, false);
    if (model->change_charts.count)
        km_write_charts(
            file, &model->arena,
            (km_charts){model->change_charts.items + first, model->change_charts.count - first});
    (void)fputs(
        "<p class=\"aside\">Below, each case is shown as it was measured last.</p>\n</section>\n",
        file);
}

/* Failures come before the figures, and skips after them. */
km_status km_write_page(FILE *file, const void *content, km_error *error)
{
    (void)error;
    const km_page *page = content;
    km_model *model = page->model;
    km_arena *arena = &model->arena;
    const km_cells cells = current_cells(model);
    km_failures failures = {0};
    km_strings names = {0};
    bool show_failed = false;
    for (size_t i = 0; i < model->request->run_count; i++)
        km_add_once(arena, &names,
                    *model->request->runs[i].record.name ? model->request->runs[i].record.name
                                                         : model->request->runs[i].folder);
    KM_EACH(cell, cells) {
        km_failures_add(arena, &failures, cell->row);
        show_failed |= km_status_is_failure(cell->row->status);
    }
    const char *title = km_html_text(arena, km_join(arena, names, ", "));
    (void)fprintf(file,
                  "%s<title>%s · "
                  "kmeter</title>\n<style>\n%s</style>\n</head>\n<body>\n<header>\n<h1>%s</h1>\n",
                  head, title, km_page_text("style"), title);
    write_warnings(file, page);
    write_answer(file, model, cells, &failures);
    (void)fputs("</header>\n", file);
    write_changes(file, model);
    (void)fputs(show_failed ? "<a id=\"troubles\"></a>\n" : "", file);
    write_failures(file, arena, &failures, true);
    KM_EACH(section, model->sections)
        km_write_section(file, model, section);
    (void)fputs(show_failed ? "" : "<a id=\"troubles\"></a>\n", file);
    write_failures(file, arena, &failures, false);
    km_write_machines(file, model);
    km_write_all_rows(file, model);
    (void)fprintf(
        file, "<footer>Written by kmeter %s.</footer>\n<script>\n%s</script>\n</body>\n</html>\n",
        km_version, km_page_text("script"));
    return KM_OK;
}
