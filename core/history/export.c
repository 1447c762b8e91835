/* A history for programs. CSV and JSON hold the same records, one for each finding. */
#include "history/parts.h"

#include "base/json.h"
#include "base/text.h"
#include "results/csv.h"

#include <math.h>

/* The axes follow these. */
static const char *const fields[] = {
    "scope",    "kind",      "verdict",   "state",         "ratio",        "ratio_lo",
    "ratio_hi", "before",    "after",     "before_folder", "after_folder", "earliest",
    "latest",   "mended_in", "ratio_now", "inputs",        "machine",      "case_id"};

static void set_number(km_arena *arena, km_node *record, const char *name, double number)
{
    if (isfinite(number))
        km_node_set_literal(arena, record, name, km_format(arena, "%.6g", number));
}

static void set_places(km_history *history, km_node *record, const km_finding *finding)
{
    static const char *const names[] = {"before", "after", "earliest", "latest"};
    km_arena *arena = &history->arena;
    const km_shift *shift = finding->shift;
    const size_t points[] = {shift->before, shift->after, shift->earliest, shift->latest};
    for (size_t i = 0; i < KM_COUNT(names); i++)
        km_node_set_text(arena, record, names[i],
                         km_run_at(history, finding->track, points[i])->full_name);
    km_node_set_text(arena, record, "before_folder", finding->event->before.run->folder);
    km_node_set_text(arena, record, "after_folder", finding->event->after.run->folder);
    if (finding->state == KM_MENDED)
        km_node_set_text(arena, record, "mended_in",
                         history->runs.items[finding->mended_in].full_name);
}

/* A kernel has no input. */
static void set_subject(km_arena *arena, km_node *record, const km_finding *finding)
{
    const km_track *track = finding->track;
    const km_row *row = track->rows.items[finding->shift->after].row;
    km_node_set_text(arena, record, "machine", track->machine);
    if (track->kernel)
        km_node_set_text(arena, record, "case_id", row->case_id);
    else
        set_number(arena, record, "inputs", (double)finding->inputs);
    KM_EACH(axis, km_row_columns)
        if (axis->axes && (track->kernel || (axis->axes & ~(KM_INPUT_AXES | KM_VARIANT_AXES))))
            km_node_set_text(arena, record, axis->name, km_axis_get(&row->at, axis));
}

static km_node *record_of(km_history *history, const km_finding *finding)
{
    km_arena *arena = &history->arena;
    const km_change *change = &finding->shift->change;
    km_node *record = km_new_map(arena);
    km_node_set_text(arena, record, "scope", finding->track->kernel ? "case" : "kernel");
    km_node_set_text(arena, record, "kind", km_shift_kind_names[finding->shift->kind]);
    km_node_set_text(arena, record, "verdict", km_verdict_name(change->verdict));
    km_node_set_text(arena, record, "state", km_state_names[finding->state]);
    set_number(arena, record, "ratio", exp(change->estimate.centre));
    set_number(arena, record, "ratio_lo", exp(change->low));
    set_number(arena, record, "ratio_hi", exp(change->high));
    set_number(arena, record, "ratio_now", exp(finding->shift->rest));
    set_places(history, record, finding);
    set_subject(arena, record, finding);
    return record;
}

static const char *differences_cell(km_arena *arena, km_differences differences)
{
    km_strings parts = {0};
    KM_EACH(difference, differences)
        KM_APPEND(
            arena, parts,
            km_format(arena, "%s: %s -> %s", difference->what, difference->old, difference->new));
    return km_join(arena, parts, "; ");
}

static void write_csv(km_history *history, FILE *file)
{
    km_arena *arena = &history->arena;
    km_strings names = {0};
    for (size_t i = 0; i < KM_COUNT(fields); i++)
        KM_APPEND(arena, names, fields[i]);
    KM_EACH(axis, km_row_columns)
        if (axis->axes)
            KM_APPEND(arena, names, axis->name);
    KM_APPEND(arena, names, "differences");
    km_csv_write_record(file, names);
    KM_EACH(finding, history->findings) {
        km_node *record = record_of(history, *finding);
        km_strings cells = {0};
        km_node_set_text(arena, record, "differences",
                         differences_cell(arena, (*finding)->event->differences));
        KM_EACH(name, names)
            KM_APPEND(arena, cells, km_valid_utf8(arena, km_node_text(record, *name)));
        km_csv_write_record(file, cells);
    }
}

struct listed_run {
    const char *name, *folder, *started;
    km_dictionary labels;
};

struct summary {
    const char *verdict;
    bool fails;
    double threshold;
    km_strings warnings, notes;
    const km_node *steps;
    KM_LIST(struct listed_run) runs;
};

static const km_schema run_schema = KM_SCHEMA(
    struct listed_run, KM_FIELD(struct listed_run, name), KM_FIELD(struct listed_run, folder),
    KM_FIELD(struct listed_run, started), KM_FIELD(struct listed_run, labels));
static const km_schema summary_schema =
    KM_SCHEMA(struct summary, KM_FIELD(struct summary, verdict), KM_FIELD(struct summary, fails),
              KM_FIELD(struct summary, threshold), KM_FIELD(struct summary, warnings),
              KM_FIELD(struct summary, notes), KM_FIELD(struct summary, steps),
              KM_FIELD_AS(struct summary, runs, KM_LIST_FIELD, .schema = &run_schema));

static km_nodes difference_nodes(km_arena *arena, km_differences differences)
{
    km_nodes nodes = {0};
    KM_EACH(difference, differences) {
        km_node *node = km_new_map(arena);
        km_node_set_text(arena, node, "what", difference->what);
        km_node_set_text(arena, node, "old", difference->old);
        km_node_set_text(arena, node, "new", difference->new);
        KM_APPEND(arena, nodes, node);
    }
    return nodes;
}

static void write_json(km_history *history, FILE *file)
{
    km_arena *arena = &history->arena;
    km_node *steps = km_node_new(arena, KM_LIST_NODE, km_new_map(arena));
    struct summary summary = {history->sentence, history->fails, history->threshold,
                              history->warnings, history->notes, steps};
    KM_EACH(finding, history->findings) {
        km_node *record = record_of(history, *finding);
        km_node_set_list(arena, record, "differences",
                         difference_nodes(arena, (*finding)->event->differences));
        KM_APPEND(arena, steps->items, record);
    }
    KM_EACH(named, history->runs)
        KM_APPEND(arena, summary.runs,
                  {named->full_name, named->run->folder, named->run->record.started,
                   named->run->record.labels});
    (void)fputs(km_to_json(arena, &summary_schema, &summary, KM_READABLE_JSON), file);
}

void km_history_write(km_history *history, FILE *file, km_style style, bool colour, bool all)
{
    if (style == KM_AS_JSON)
        write_json(history, file);
    else if (style == KM_AS_CSV)
        write_csv(history, file);
    else
        km_write_history_prose(
            history, &(km_document){&history->arena, file, style, colour, all, "history"});
}
