/* The tables of a comparison's kernels and cases. */
#include "compare/parts.h"

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>

enum { MOST_GROUPS = 40, MOST_CASES = 10 };

static bool is_shown(const km_comparison *comparison, const km_document *document, size_t level)
{
    return document->all || km_is_in_focus(comparison, level);
}

const char *km_level_cell(const km_comparison *comparison, size_t level)
{
    static const char *const in_label[] = {"kernel",     "plugin",  "precision", "options",
                                           "parameters", "reorder", NULL};
    const bool needed = km_is_gate(comparison)
                            ? comparison->levels.count > 1
                            : !km_contains(km_strings_of(in_label), comparison->by);
    return needed ? comparison->levels.items[level].new.name : "";
}

int km_compare_changes(const km_change *a, const km_change *b)
{
    const int by_verdict = KM_COMPARE(b->verdict == KM_SLOWER, a->verdict == KM_SLOWER);
    return by_verdict ? by_verdict : KM_COMPARE(b->estimate.centre, a->estimate.centre);
}

static int compare_groups(const void *a, const void *b)
{
    return km_compare_changes(&(*(const km_group *const *)a)->time,
                              &(*(const km_group *const *)b)->time);
}

static int compare_pairs(const void *a, const void *b)
{
    return km_compare_changes(&(*(const km_pair *const *)a)->time,
                              &(*(const km_pair *const *)b)->time);
}

/* Outside a gate the kernels may have finished different inputs, so they are not ranked. */
void km_write_groups(km_comparison *comparison, const km_document *document)
{
    km_arena *arena = document->arena;
    const bool gate = km_is_gate(comparison);
    KM_LIST(const km_group *) groups = {0};
    KM_EACH(group, comparison->groups)
        if (group->measured && is_shown(comparison, document, group->level))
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
            &table, km_level_cell(comparison, group->level), km_group_label(comparison, group),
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
                      isnan(group->worst->new->setup_ms)
                          ? ""
                          : km_change_text(comparison, group->setup.estimate.centre)))
            ->marked = gate && group->time.verdict == KM_SLOWER;
    }
    km_write_table(document, "By kernel, in geometric mean", table, gate ? MOST_GROUPS : SIZE_MAX);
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

void km_write_cases(km_comparison *comparison, const km_document *document)
{
    km_pair_list pairs = {0};
    KM_EACH(pair, comparison->pairs)
        if (pair->outcome == KM_BOTH_OK && is_shown(comparison, document, pair->level) &&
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
        KM_TABLE_ROW(&table, km_level_cell(comparison, pair->level),
                     km_group_label(comparison, &comparison->groups.items[pair->group]),
                     pair->new->input, km_time_text(document->arena, 1e-6 * pair->old->time_us),
                     km_time_text(document->arena, 1e-6 * pair->new->time_us),
                     km_change_text(comparison, pair->time.estimate.centre),
                     km_interval_text(comparison, &pair->time), km_verdict_name(pair->time.verdict),
                     pair_note(comparison, pair));
    }
    km_write_table(document, document->all ? "All cases" : "Worst cases", table, MOST_CASES);
    km_write_counters(comparison, document, pairs);
}

/* A row for each kernel, with its first such case. */
static void write_outcome(km_comparison *comparison, const km_document *document,
                          km_outcome outcome, const char *heading)
{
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
        KM_TABLE_ROW(&table, km_level_cell(comparison, pair->level),
                     km_group_label(comparison, &comparison->groups.items[pair->group]),
                     more ? km_format(document->arena, "%s and %zu more", row->input, more)
                          : row->input,
                     outcome == KM_NOW_ABSENT ? "" : km_status_name(row->status), row->reason);
        counts[pair->group] = document->all;
    }
    km_write_table(document, heading, table, MOST_CASES);
}

void km_write_outcomes(km_comparison *comparison, const km_document *document)
{
    static const char *const headings[][2] = {
        [KM_NOW_FAILS] = {"Fails where the baseline passes", "Newly failing"},
        [KM_NOW_SKIPPED] = {"Skipped where the baseline passes", "Newly skipped"},
        [KM_NOW_ABSENT] = {"", "Only on the old side"},
        [KM_NOW_PASSES] = {"Passes where the baseline does not", "Newly passing"},
        [KM_ONLY_NEW] = {"", "Only on the new side"}};
    for (km_outcome outcome = KM_NOW_FAILS; outcome <= KM_ONLY_NEW; outcome++)
        write_outcome(comparison, document, outcome, headings[outcome][km_is_gate(comparison)]);
}
