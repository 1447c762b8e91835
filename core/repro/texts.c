/* The config, the script and the bug report of a repro folder. */
#include "repro/repro.h"

#include "base/error.h"
#include "base/json.h"
#include "base/table.h"
#include "base/text.h"
#include "repro/scrub.h"

#include <stdlib.h>

/* JSON is YAML, and its strings stay text whatever they hold. */
km_status km_write_repro_config(FILE *file, const void *content, km_error *error)
{
    (void)error;
    const km_repro *repro = content;
    const km_node *config = repro->config;
    (void)fputs("# The one case that README.md describes.\nname: repro\nrounds: 40\n", file);
    for (size_t i = 0; i < config->keys.count; i++)
        (void)fprintf(file, "%s: %s\n", config->keys.items[i]->text,
                      km_tree_to_json(repro->arena, config->items.items[i],
                                      (km_json_style){.filter = km_scrub_text}));
    return KM_OK;
}

km_status km_write_repro_script(FILE *file, const void *content, km_error *error)
{
    (void)error;
    (void)fprintf(
        file,
        "#!/bin/sh\n"
        "# Measures the case, and exits with 1 if the regression shows. KMETER names the program.\n"
        "here=$(dirname -- \"$0\")\n"
        "out=$(mktemp -d \"$here/result-XXXXXX\") || exit 2\n"
        "\"${KMETER:-kmeter}\" run \"$here/case.yaml\" -o \"$out\"\n"
        "[ $? -le 1 ] || exit 2\n"
        "exec \"${KMETER:-kmeter}\" compare %s --threshold %g%%\n",
        ((const km_repro *)content)->switches ? "\"$out\" --by environment"
                                              : "\"$here/old\" \"$out\"",
        100 * ((const km_repro *)content)->comparison->threshold);
    return KM_OK;
}

static const char *as_prose(km_arena *arena, const char *text)
{
    return km_markdown_text(arena, km_printable(arena, km_scrub_text(arena, text)));
}

static void write_comparison(const km_repro *repro, FILE *file)
{
    char *text = NULL;
    size_t length = 0;
    FILE *buffer = open_memstream(&text, &length);
    if (!buffer)
        return;
    km_comparison_write(repro->comparison, buffer, KM_AS_MARKDOWN, false, false);
    (void)fclose(buffer);
    for (char *rest = text, *line; (line = strsep(&rest, "\n")) && rest;)
        (void)fprintf(file, "%s\n", km_scrub_text(repro->arena, line));
    free(text);
}

static const char *outcome_text(km_arena *arena, const km_row *row)
{
    if (row->status != KM_OK)
        return km_format(arena, "%s: %s", km_status_name(row->status),
                         as_prose(arena, row->reason));
    return km_format(arena, "%.4g us (%.4g to %.4g, over %.0f rounds)", row->time_us,
                     row->time_lo_us, row->time_hi_us, row->rounds);
}

km_status km_write_repro_readme(FILE *file, const void *content, km_error *error)
{
    (void)error;
    const km_repro *repro = content;
    km_arena *arena = repro->arena;
    const km_row *old = repro->rows[0], *new = repro->rows[1];
    const char *finding = new->status != KM_OK ? "fails"
                                               : km_format(arena, "takes %.0f%% longer",
                                                           100 * (new->time_us / old->time_us - 1));
    (void)fprintf(file,
                  "# %s %s on %s\n\nIn %s with %s caches, on %s, one iteration gave:\n\n- old: "
                  "%s\n- new: %s\n\n",
                  as_prose(arena, km_kernel_label(arena, &new->at)), finding,
                  as_prose(arena, new->input), as_prose(arena, new->precision),
                  as_prose(arena, new->cache), as_prose(arena, new->device),
                  outcome_text(arena, old), outcome_text(arena, new));
    (void)fprintf(
        file,
        "## Reproduce it\n\nWith kmeter on the PATH, or named by `KMETER`:\n\n    ./run.sh\n\n%s "
        "It exits with 1 if the regression shows. `old/` and `new/` hold the expected figures, and "
        "a full description of each environment in `run.json`.\n\n",
        repro->switches ? "This measures the case in both environments in turn, as `case.yaml` "
                          "sets them up. Adjust any path in it to your machine."
                        : "No variable or plugin tells the two environments apart, so this "
                          "measures your machine as it is, and holds that against `old/`. Run it "
                          "on the same hardware, before and after the change below.");
    KM_EACH(caveat, repro->caveats)
        (void)fprintf(file, "%s\n\n", as_prose(arena, *caveat));
    (void)fputs("## The whole comparison\n\n", file);
    write_comparison(repro, file);
    return KM_OK;
}
