/* kmeter report */
#include "cli/command.h"

#include "base/file.h"
#include "cli/terminal.h"
#include "report/report.h"
#include "results/where.h"

static km_status serve(km_arguments *arguments, km_run *runs, km_error *error)
{
    km_arena *arena = &arguments->arena;
    const km_strings folders = arguments->operands;
    const char *path = km_flag_value(arguments, "output");
    km_report_request request = {
        runs,
        folders.count,
        km_flag_value(arguments, "baseline"),
        0,
        km_flag_values(arguments, "where"),
        path ? path : km_path(arena, folders.count == 1 ? folders.items[0] : ".", "report.html"),
        km_flag_value(arguments, "figures")};
    km_report_outcome outcome = {0};
    if (!km_ends_with(request.path, ".html") && !km_ends_with(request.path, ".htm"))
        return KM_FAIL(error, KM_ERROR, "-o names the page, which ends in .html, not '%s'",
                       request.path);
    if (request.figure_folder && !*request.figure_folder)
        return KM_FAIL(error, KM_ERROR, "--figures needs a folder's name");
    KM_TRY(km_runs_read(folders, runs, error));
    KM_TRY(km_read_threshold(arguments, &runs[folders.count - 1], &request.threshold, error));
    KM_TRY(km_select_rows(runs, folders.count, request.conditions, error));
    KM_TRY(km_write_report(&request, &outcome, error));
    for (size_t i = 0; i < folders.count; i++)
        if (!runs[i].record.complete)
            km_say("the run in '%s' is incomplete", runs[i].folder);
    const char *const remarks[] = {outcome.trouble.message, outcome.leftovers.message, NULL};
    KM_EACH_LISTED(remark, remarks)
        if (**remark)
            km_say("%s", *remark);
    printf("%zu case%s and %zu figure%s. Report: %s\n", outcome.cases, km_plural(outcome.cases),
           outcome.figures, km_plural(outcome.figures), km_printable(arena, request.path));
    return KM_OK;
}

static km_status report(km_arguments *arguments, int *exit_status, km_error *error)
{
    km_run *runs = KM_NEW(&arguments->arena, km_run, arguments->operands.count);
    const km_status status = serve(arguments, runs, error);
    for (size_t i = 0; i < arguments->operands.count; i++)
        km_run_free(&runs[i]);
    *exit_status = KM_EXIT_FINE;
    return status;
}

const km_command km_report_command = {
    .name = "report",
    .operands = "DIR...",
    .least = 1,
    .most = SIZE_MAX,
    .summary = "write a page with the findings, figures and all results",
    .details = "Writes one HTML file that works offline. With two runs or environments it starts "
               "with what changed,\n"
               "and with more, the trend. Figures need gnuplot.",
    .flags =
        {
            {"output", 'o', "FILE.html",
             "the page; default: report.html, in the folder if there is one"},
            {"baseline", 0, "GLOB",
             "the kernels to compare against, the best on each input; default: the first"},
            {"where", 0, "CONDITION",
             "only these cases, as in 'nnz>1e5' or kernel=auto; may be repeated"},
            {"threshold", 0, "PERCENT",
             "the smallest difference that counts; default: the config's, or 5%"},
            {"figures", 0, "DIR",
             "also write each figure as SVG, PDF and PNG, with its data and script"},
        },
    .run = report,
};
