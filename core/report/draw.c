/* Has gnuplot draw a figure, and takes its SVG for the page. */
#include "report/chart.h"

#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/program.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

#define SEAL "# Written by kmeter ("

static const char *path_of(km_arena *arena, const km_chart *chart, const char *folder,
                           const char *suffix)
{
    return km_path(arena, folder, km_format(arena, "%s.%s", chart->name, suffix));
}

static const char *text_from(km_arena *arena, void (*write)(FILE *, const km_chart *),
                             const km_chart *chart)
{
    char *text = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&text, &length);
    if (file) {
        write(file, chart);
        (void)fclose(file);
    }
    const char *copy = km_copy(arena, text ? text : "");
    free(text);
    return copy;
}

/* The first line of a script, by which a later report sees that neither file was edited. */
static const char *seal_of(km_arena *arena, const char *script, const char *data)
{
    return km_format(arena, SEAL "%016" PRIx64 ")\n", km_hash_text(script) ^ km_hash_text(data));
}

km_status km_check_chart_files(km_arena *arena, const km_chart *chart, const char *folder,
                               km_error *error)
{
    const char *path = path_of(arena, chart, folder, "gp"), *script = km_file_text(arena, path),
               *data = km_file_text(arena, path_of(arena, chart, folder, "csv")),
               *rest = strchr(script, '\n');
    if ((!*script && !*data) || (rest && km_starts_with(script, seal_of(arena, rest + 1, data))))
        return KM_OK;
    return KM_FAIL(error, KM_ERROR,
                   "'%s' or its data has been edited, and would be overwritten; name another "
                   "folder for --figures",
                   path);
}

km_strings km_charts_in(km_arena *arena, const char *folder)
{
    const km_strings scripts = km_glob(arena, folder, "*.gp");
    km_strings names = {0};
    KM_EACH(path, scripts) {
        const char *name = km_path_name(*path);
        if (km_starts_with(km_file_text(arena, *path), SEAL))
            KM_APPEND(arena, names, km_copy_n(arena, name, strlen(name) - strlen(".gp")));
    }
    return names;
}

/* Without the XML declaration, and the titles that a browser would show as tooltips. */
static const char *for_page(km_arena *arena, const char *svg)
{
    km_strings parts = {0};
    svg = strstr(svg, "<svg");
    for (const char *title = NULL; svg && (title = strstr(svg, "<title>"));
         svg = strstr(title, "</title>"), svg += svg ? strlen("</title>") : 0)
        KM_APPEND(arena, parts, km_copy_n(arena, svg, (size_t)(title - svg)));
    KM_APPEND(arena, parts, svg ? svg : "");
    return km_join(arena, parts, "");
}

km_status km_draw_chart(km_arena *arena, km_chart *chart, const char *folder, bool keep,
                        km_error *error)
{
    static const char *const suffixes[] = {"csv", "gp", "svg", NULL};
    const char *data = text_from(arena, km_write_chart_data, chart),
               *script = text_from(arena, km_write_chart_script, chart), *printed = NULL;
    const char *const command[] = {"gnuplot",
                                   "--default-settings",
                                   "-e",
                                   keep ? "all_formats=1" : "svg_only=1",
                                   km_format(arena, "%s.gp", chart->name),
                                   NULL};
    km_status status =
        km_file_replace(path_of(arena, chart, folder, "csv"), km_write_text, data, error);
    if (status == KM_OK)
        status =
            km_file_replace(path_of(arena, chart, folder, "gp"), km_write_text,
                            km_format(arena, "%s%s", seal_of(arena, script, data), script), error);
    if (status == KM_OK)
        status = km_run_program(arena, folder, command, &printed, error);
    if (status == KM_OK)
        chart->svg = for_page(arena, km_file_text(arena, path_of(arena, chart, folder, "svg")));
    KM_EACH_LISTED(suffix, keep ? NULL : suffixes)
        (void)km_remove(path_of(arena, chart, folder, *suffix), &(km_error){0});
    return status;
}
