/* A comparison for people, as text, Markdown or part of a page. */
#include "compare/parts.h"

#include "base/error.h"
#include "base/number.h"
#include "base/table.h"
#include "base/text.h"

#include <math.h>

enum { MOST_DIFFERENCES = 12, MOST_GROUPS = 40, MOST_CASES = 10 };

struct document {
    km_comparison *comparison;
    km_arena *arena;
    FILE *file;
    km_style style;
    bool colour, all;
};

static const char *escaped(const struct document *document, const char *text)
{
    text = km_printable(document->arena, text);
    return document->style == KM_AS_TEXT
               ? text
               : (document->style == KM_AS_HTML ? km_html_text : km_markdown_text)(document->arena,
                                                                                   text);
}

/* A page has shown the strong sentence already, at its top. */
static void paragraph(const struct document *document, const char *text, bool strong)
{
    const char *const marks[][2] = {
        {"", ""}, {"**", "**"}, {"\033[1m", "\033[0m"}, {"<p>", "</p>"}};
    const char *const *mark = marks[document->style == KM_AS_HTML       ? 3
                                    : !strong                           ? 0
                                    : document->style == KM_AS_MARKDOWN ? 1
                                    : document->colour                  ? 2
                                                                        : 0];
    if (!strong || document->style != KM_AS_HTML)
        (void)fprintf(document->file, "%s%s%s\n\n", mark[0], escaped(document, text), mark[1]);
}

/* Shows the first `most` rows, unless all were asked for. */
static void section(const struct document *document, const char *heading, km_table table,
                    size_t most)
{
    const size_t hidden =
        document->all || table.rows.count - 1 <= most + 1 ? 0 : table.rows.count - 1 - most;
    const char *rest = "  and %zu more; --all lists them\n";
    if (table.rows.count < 2)
        return;
    table.rows.count -= hidden;
    heading = escaped(document, heading);
    if (document->style == KM_AS_HTML) {
        (void)fprintf(document->file, "<h3>%s</h3>\n", heading);
        km_table_write_html(&table, document->file);
        rest = "<p class=\"aside\">And %zu more; kmeter compare --all lists them.</p>\n";
    } else if (document->style == KM_AS_MARKDOWN) {
        (void)fprintf(document->file, "### %s\n\n", heading);
        km_table_write_markdown(&table, document->file);
        rest = "\nand %zu more; --all lists them\n";
    } else {
        (void)fprintf(document->file, "%s\n", heading);
        km_table_write(&table, document->file, "  ", document->colour);
    }
    if (hidden)
        (void)fprintf(document->file, rest, hidden);
    (void)fputc('\n', document->file);
}

static void write_differences(const struct document *document, const km_level *level)
{
    km_table table = {.arena = document->arena};
    KM_TABLE_ROW(&table, "what", km_format(document->arena, "in %s", level->old.name),
                 km_format(document->arena, "in %s", level->new.name), "used by");
    KM_EACH(difference, level->differences)
        KM_TABLE_ROW(&table, difference->what, difference->old, difference->new,
                     km_starts_with(difference->what, "plugin")
                         ? ""
                         : km_join(document->arena, difference->plugins, ", "));
    section(document, "What differs, most suspicious first", table, MOST_DIFFERENCES);
    if (!level->differences.count)
        paragraph(document,
                  km_format(document->arena,
                            "Nothing that was recorded differs between '%s' and '%s'.",
                            level->old.name, level->new.name),
                  false);
}

/* A level's name, where the kernel's label does not already say it. */
static const char *level_cell(const struct document *document, size_t level)
{
    static const char *const in_label[] = {"kernel",  "plugin",     "precision",
                                           "options", "parameters", NULL};
    const km_comparison *comparison = document->comparison;
    const bool needed = km_is_gate(comparison)
                            ? comparison->levels.count > 1
                            : !km_contains(km_strings_of(in_label), comparison->by);
    return needed ? comparison->levels.items[level].new.name : "";
}

static int compare_changes(const km_change *a, const km_change *b)
{
    const int by_verdict = KM_COMPARE(b->verdict == KM_SLOWER, a->verdict == KM_SLOWER);
    return by_verdict ? by_verdict : KM_COMPARE(b->estimate.centre, a->estimate.centre);
}

static int compare_groups(const void *a, const void *b)
{
    return compare_changes(&(*(const km_group *const *)a)->time,
                           &(*(const km_group *const *)b)->time);
}

static int compare_pairs(const void *a, const void *b)
{
    return compare_changes(&(*(const km_pair *const *)a)->time,
                           &(*(const km_pair *const *)b)->time);
}

/* Outside a gate the kernels may have finished different inputs, so they are not ranked. */
static void write_groups(const struct document *document)
{
    km_comparison *comparison = document->comparison;
    km_arena *arena = document->arena;
    const bool gate = km_is_gate(comparison);
    KM_LIST(const km_group *) groups = {0};
    KM_EACH(group, comparison->groups)
        if (group->measured)
            KM_APPEND(arena, groups, group);
    if (gate)
        KM_SORT(groups, compare_groups);
    km_table table = {.arena = arena};
    KM_TABLE_ROW(&table, comparison->by ? comparison->by : "level", "kernel",
                 gate ? ">time" : ">speed", "95% interval", "verdict", ">inputs", ">won", ">lost",
                 "worst", ">set-up");
    KM_EACH(listed, groups) {
        const km_group *group = *listed;
        const bool setup_changed =
            group->setup.verdict == KM_SLOWER || group->setup.verdict == KM_FASTER;
        KM_TABLE_ROW(
            &table, level_cell(document, group->level), km_group_label(comparison, group),
            km_change_text(comparison, group->time.estimate.centre),
            km_interval_text(comparison, &group->time), km_verdict_name(group->time.verdict),
            km_format(arena, group->measured < group->offered ? "%zu of %zu" : "%zu",
                      group->measured, group->offered),
            km_format(arena, "%zu", group->verdicts[KM_FASTER]),
            km_format(arena, "%zu", group->verdicts[KM_SLOWER]),
            km_format(arena, "%s on %s",
                      km_change_text(comparison, group->worst->time.estimate.centre),
                      group->worst->new->input),
            km_format(arena, "%s%s%s", setup_changed ? km_verdict_name(group->setup.verdict) : "",
                      setup_changed ? " " : "",
                      km_change_text(comparison, group->setup.estimate.centre)))
            ->marked = gate && group->time.verdict == KM_SLOWER;
    }
    section(document, "By kernel, in geometric mean", table, gate ? MOST_GROUPS : SIZE_MAX - 1);
}

static const char *pair_note(km_comparison *comparison, const km_pair *pair)
{
    if (!km_is_gate(comparison))
        return km_equal(comparison->by, "kernel")
                   ? km_format(&comparison->arena, "against %s",
                               km_kernel_label(&comparison->arena, &pair->old->at))
                   : "";
    return km_equal(pair->old->detail, pair->new->detail)
               ? pair->by_best_times ? "by best times" : ""
               : km_format(&comparison->arena, "'%s' became '%s'", pair->old->detail,
                           pair->new->detail);
}

static void write_cases(const struct document *document)
{
    km_comparison *comparison = document->comparison;
    km_pair_list pairs = {0};
    KM_EACH(pair, comparison->pairs)
        if (pair->outcome == KM_BOTH_OK &&
            (document->all || pair->time.estimate.centre > log1p(comparison->threshold)))
            KM_APPEND(document->arena, pairs, pair);
    if (!document->all)
        KM_SORT(pairs, compare_pairs);
    km_table table = {.arena = document->arena};
    const bool gate = km_is_gate(comparison);
    KM_TABLE_ROW(&table, comparison->by ? comparison->by : "level", "kernel", "input",
                 gate ? ">before" : ">baseline", gate ? ">after" : ">time",
                 gate ? ">change" : ">speed", "95% interval", "verdict", "note");
    KM_EACH(listed, pairs) {
        const km_pair *pair = *listed;
        if (!document->all && table.rows.count > MOST_CASES + 1) { /* only counted */
            KM_PUSH(document->arena, table.rows)->marked = false;
            continue;
        }
        KM_TABLE_ROW(&table, level_cell(document, pair->level),
                     km_group_label(comparison, &comparison->groups.items[pair->group]),
                     pair->new->input, km_time_text(document->arena, 1e-6 * pair->old->time_us),
                     km_time_text(document->arena, 1e-6 * pair->new->time_us),
                     km_change_text(comparison, pair->time.estimate.centre),
                     km_interval_text(comparison, &pair->time), km_verdict_name(pair->time.verdict),
                     pair_note(comparison, pair));
    }
    section(document, document->all ? "All cases" : "Worst cases", table, MOST_CASES);
}

/* A row for each kernel, with its first such case. */
static void write_outcome(const struct document *document, km_outcome outcome, const char *heading)
{
    km_comparison *comparison = document->comparison;
    size_t *counts = KM_NEW(document->arena, size_t, comparison->groups.count);
    km_table table = {.arena = document->arena};
    KM_EACH(pair, comparison->pairs)
        counts[pair->group] += pair->outcome == outcome;
    KM_TABLE_ROW(&table, comparison->by ? comparison->by : "level", "kernel", "input",
                 outcome == KM_NOW_PASSES ? "was" : "status", "reason");
    KM_EACH(pair, comparison->pairs) {
        if (pair->outcome != outcome || !counts[pair->group])
            continue;
        const km_row *row = outcome == KM_NOW_PASSES ? pair->old : km_pair_row(pair);
        const size_t more = document->all ? 0 : counts[pair->group] - 1;
        KM_TABLE_ROW(&table, level_cell(document, pair->level),
                     km_group_label(comparison, &comparison->groups.items[pair->group]),
                     more ? km_format(document->arena, "%s and %zu more", row->input, more)
                          : row->input,
                     outcome == KM_NOW_ABSENT ? "" : km_status_name(row->status), row->reason);
        counts[pair->group] = document->all;
    }
    section(document, heading, table, MOST_CASES);
}

static void write_head(const struct document *document)
{
    km_comparison *comparison = document->comparison;
    KM_EACH(warning, comparison->warnings)
        paragraph(document, km_format(document->arena, "Warning: %s", *warning), false);
    paragraph(document, comparison->sentence, true);
    KM_EACH(caveat, comparison->caveats)
        paragraph(document, *caveat, false);
    KM_EACH(note, comparison->notes)
        paragraph(document, *note, false);
}

void km_write_answer(km_comparison *comparison, FILE *file, bool colour)
{
    const struct document document = {comparison, &comparison->arena, file, KM_AS_TEXT, colour};
    if (km_is_gate(comparison)) {
        write_head(&document);
        return;
    }
    const km_strings leads = km_lead_sentences(comparison);
    KM_EACH(lead, leads)
        paragraph(&document, *lead, false);
}

void km_write_document(km_comparison *comparison, FILE *file, km_style style, bool colour, bool all)
{
    static const char *const headings[][2] = {
        [KM_NOW_FAILS] = {"Fails where the baseline passes", "Newly failing"},
        [KM_NOW_SKIPPED] = {"Skipped where the baseline passes", "Newly skipped"},
        [KM_NOW_ABSENT] = {"", "Only on the old side"},
        [KM_NOW_PASSES] = {"Passes where the baseline does not", "Newly passing"},
        [KM_ONLY_NEW] = {"", "Only on the new side"}};
    const struct document document = {comparison, &comparison->arena, file, style, colour, all};
    write_head(&document);
    for (size_t i = 0; km_is_gate(comparison) && i < comparison->levels.count; i++)
        write_differences(&document, &comparison->levels.items[i]);
    write_groups(&document);
    write_cases(&document);
    KM_EACH(level, comparison->levels)
        if (level->trait)
            paragraph(&document,
                      comparison->levels.count > 1
                          ? km_format(document.arena, "In '%s', %s", level->new.name, level->trait)
                          : level->trait,
                      false);
    for (km_outcome outcome = KM_NOW_FAILS; outcome <= KM_ONLY_NEW; outcome++)
        write_outcome(&document, outcome, headings[outcome][km_is_gate(comparison)]);
}
