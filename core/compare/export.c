/* A comparison for programs. CSV and JSON hold the same records: one a kernel, and one a case. */
#include "compare/parts.h"

#include "base/error.h"
#include "base/text.h"
#include "results/csv.h"

#include <math.h>

static const char *const fields[] = {
    "scope",       "level",      "case_id",       "workload",    "input",          "values",
    "plugin",      "kernel",     "options",       "precision",   "cache",          "device",
    "device_id",   "verdict",    "ratio",         "ratio_lo",    "ratio_hi",       "old_time_us",
    "new_time_us", "old_status", "new_status",    "reason",      "baseline",       "inputs",
    "won",         "lost",       "setup_verdict", "setup_ratio", "setup_ratio_lo", "setup_ratio_hi",
    NULL};

static json_t *record_of(const km_comparison *comparison, const char *scope, size_t level,
                         const km_row *row)
{
    static const char *const shared[] = {"workload", "plugin", "kernel",    "options", "precision",
                                         "cache",    "device", "device_id", NULL};
    json_t *record = json_pack("{ssso}", "scope", scope, "level",
                               km_json_text(comparison->levels.items[level].new.name));
    KM_EACH_LISTED(name, shared)
        km_json_set_text(record, *name, km_row_text(row, km_row_column_named(*name)));
    return record;
}

static void add_changes(json_t *record, const km_change *time, const km_change *setup)
{
    static const char *const names[2][4] = {
        {"verdict", "ratio", "ratio_lo", "ratio_hi"},
        {"setup_verdict", "setup_ratio", "setup_ratio_lo", "setup_ratio_hi"}};
    for (int i = 0; i < 2; i++) {
        const km_change *change = i ? setup : time;
        km_json_set_text(record, names[i][0], km_verdict_name(change->verdict));
        km_json_set_number(record, names[i][1], exp(change->estimate.centre));
        km_json_set_number(record, names[i][2], exp(change->low));
        km_json_set_number(record, names[i][3], exp(change->high));
    }
}

static json_t *group_record(const km_comparison *comparison, const km_group *group)
{
    json_t *record = record_of(comparison, "kernel", group->level, group->example);
    add_changes(record, &group->time, &group->setup);
    km_json_set_number(record, "inputs", (double)group->measured);
    km_json_set_number(record, "won", (double)group->verdicts[KM_FASTER]);
    km_json_set_number(record, "lost", (double)group->verdicts[KM_SLOWER]);
    return record;
}

static json_t *pair_record(km_comparison *comparison, const km_pair *pair)
{
    const km_row *row = km_pair_row(pair);
    json_t *record = record_of(comparison, "case", pair->level, row);
    km_json_set_text(record, "case_id", row->case_id);
    km_json_set_text(record, "input", row->input);
    km_json_set_text(record, "values", row->values);
    km_json_set_text(record, "verdict", km_fate_name(pair->fate));
    if (pair->fate == KM_BOTH_OK)
        add_changes(record, &pair->time, &pair->setup);
    km_json_set_number(record, "old_time_us", pair->old ? pair->old->time_us : NAN);
    km_json_set_number(record, "new_time_us", pair->new ? pair->new->time_us : NAN);
    km_json_set_text(record, "old_status", pair->old ? km_status_name(pair->old->status) : "");
    km_json_set_text(record, "new_status", pair->new ? km_status_name(pair->new->status) : "");
    km_json_set_text(record, "reason", row->reason);
    if (pair->old && !km_is_gate(comparison))
        km_json_set_text(record, "baseline", km_row_kernel_label(&comparison->arena, pair->old));
    return record;
}

/* Takes the record. Records are written one by one, since a large run has many. */
static void write_record(FILE *file, km_style style, json_t *record, bool first)
{
    if (style == KM_AS_JSON) {
        (void)fputs(first ? "\n  " : ",\n  ", file);
        (void)json_dumpf(record, file, JSON_REAL_PRECISION(9));
    }
    for (size_t i = 0; style == KM_AS_CSV && fields[i]; i++) {
        (void)fputs(i ? "," : "", file);
        km_csv_write_text(file, km_json_get(record, fields[i]));
        km_csv_write_number(file, km_json_number(record, fields[i], NAN));
    }
    if (style == KM_AS_CSV)
        km_csv_end_record(file);
    json_decref(record);
}

static void write_json_head(const km_comparison *comparison, FILE *file)
{
    json_t *differences = json_array(), *traits = json_array();
    KM_EACH(level, comparison->levels) {
        KM_EACH(difference, level->differences)
            json_array_append_new(differences,
                                  json_pack("{sososososo}", "level", km_json_text(level->new.name),
                                            "what", km_json_text(difference->what), "old",
                                            km_json_text(difference->old), "new",
                                            km_json_text(difference->new), "plugins",
                                            km_json_strings(difference->plugins)));
        if (level->trait)
            json_array_append_new(traits, km_json_text(level->trait));
    }
    json_t *head =
        json_pack("{sosbsfsosososo}", "verdict", km_json_text(comparison->sentence), "fails",
                  comparison->fails, "threshold", comparison->threshold, "warnings",
                  km_json_strings(comparison->warnings), "notes",
                  km_json_strings(comparison->notes), "differences", differences, "traits", traits);
    (void)fputc('{', file);
    (void)json_dumpf(head, file, JSON_EMBED | JSON_REAL_PRECISION(9));
    (void)fputs(",\n\"kernels\": [", file);
    json_decref(head);
}

void km_comparison_write(km_comparison *comparison, FILE *file, km_style style, bool colour,
                         bool all)
{
    if (style != KM_AS_CSV && style != KM_AS_JSON) {
        km_write_document(comparison, file, style, colour, all);
        return;
    }
    if (style == KM_AS_JSON)
        write_json_head(comparison, file);
    else
        km_csv_write_record(file, km_strings_of(fields));
    size_t written = 0;
    KM_EACH(group, comparison->groups)
        if (group->measured)
            write_record(file, style, group_record(comparison, group), !written++);
    (void)fputs(style == KM_AS_JSON ? "],\n\"cases\": [" : "", file);
    KM_EACH(pair, comparison->pairs)
        write_record(file, style, pair_record(comparison, pair), pair == comparison->pairs.items);
    (void)fputs(style == KM_AS_JSON ? "]}\n" : "", file);
}
