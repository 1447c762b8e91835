/* A comparison for programs. CSV and JSON hold the same records: one a kernel, and one a case. */
#include "compare/parts.h"

#include "base/error.h"
#include "base/text.h"
#include "results/csv.h"

#include <math.h>

/* In the order of the columns. A verdict is followed by its ratio and that one's interval. */
enum {
    SCOPE,
    LEVEL,
    CASE_ID,
    WORKLOAD,
    INPUT,
    VALUES,
    PLUGIN,
    KERNEL,
    OPTIONS,
    PRECISION,
    CACHE,
    DEVICE,
    DEVICE_ID,
    VERDICT,
    OLD_TIME = VERDICT + 4,
    NEW_TIME,
    OLD_STATUS,
    NEW_STATUS,
    REASON,
    BASELINE,
    INPUTS,
    WON,
    LOST,
    SETUP_VERDICT,
    FIELD_COUNT = SETUP_VERDICT + 4
};

static const char *const fields[FIELD_COUNT] = {
    [SCOPE] = "scope",
    [LEVEL] = "level",
    [CASE_ID] = "case_id",
    [WORKLOAD] = "workload",
    [INPUT] = "input",
    [VALUES] = "values",
    [PLUGIN] = "plugin",
    [KERNEL] = "kernel",
    [OPTIONS] = "options",
    [PRECISION] = "precision",
    [CACHE] = "cache",
    [DEVICE] = "device",
    [DEVICE_ID] = "device_id",
    [VERDICT] = "verdict",
    "ratio",
    "ratio_lo",
    "ratio_hi",
    [OLD_TIME] = "old_time_us",
    [NEW_TIME] = "new_time_us",
    [OLD_STATUS] = "old_status",
    [NEW_STATUS] = "new_status",
    [REASON] = "reason",
    [BASELINE] = "baseline",
    [INPUTS] = "inputs",
    [WON] = "won",
    [LOST] = "lost",
    [SETUP_VERDICT] = "setup_verdict",
    "setup_ratio",
    "setup_ratio_lo",
    "setup_ratio_hi",
};

/* A field has a text, a finite number, or neither. Jansson's objects would double the time that a
 * large comparison takes. */
struct record {
    const char *texts[FIELD_COUNT];
    double numbers[FIELD_COUNT];
};

static struct record record_of(const km_comparison *comparison, const char *scope, size_t level,
                               const km_row *row)
{
    struct record record = {{[SCOPE] = scope,
                             [LEVEL] = comparison->levels.items[level].new.name,
                             [WORKLOAD] = row->workload,
                             [PLUGIN] = row->plugin,
                             [KERNEL] = row->kernel,
                             [OPTIONS] = row->options,
                             [PRECISION] = row->precision,
                             [CACHE] = row->cache,
                             [DEVICE] = row->device,
                             [DEVICE_ID] = row->device_id}};
    for (size_t i = 0; i < FIELD_COUNT; i++)
        record.numbers[i] = NAN;
    return record;
}

static void add_change(struct record *record, size_t verdict, const km_change *change)
{
    record->texts[verdict] = km_verdict_name(change->verdict);
    record->numbers[verdict + 1] = exp(change->estimate.centre);
    record->numbers[verdict + 2] = exp(change->low);
    record->numbers[verdict + 3] = exp(change->high);
}

static struct record group_record(const km_comparison *comparison, const km_group *group)
{
    struct record record = record_of(comparison, "kernel", group->level, group->example);
    add_change(&record, VERDICT, &group->time);
    add_change(&record, SETUP_VERDICT, &group->setup);
    record.numbers[INPUTS] = (double)group->measured;
    record.numbers[WON] = (double)group->verdicts[KM_FASTER];
    record.numbers[LOST] = (double)group->verdicts[KM_SLOWER];
    return record;
}

static struct record pair_record(km_comparison *comparison, const km_pair *pair)
{
    const km_row *row = km_pair_row(pair);
    struct record record = record_of(comparison, "case", pair->level, row);
    record.texts[CASE_ID] = row->case_id;
    record.texts[INPUT] = row->input;
    record.texts[VALUES] = row->values;
    record.texts[VERDICT] = km_fate_name(pair->fate);
    if (pair->fate == KM_BOTH_OK) {
        add_change(&record, VERDICT, &pair->time);
        add_change(&record, SETUP_VERDICT, &pair->setup);
    }
    record.numbers[OLD_TIME] = pair->old ? pair->old->time_us : NAN;
    record.numbers[NEW_TIME] = pair->new ? pair->new->time_us : NAN;
    record.texts[OLD_STATUS] = pair->old ? km_status_name(pair->old->status) : "";
    record.texts[NEW_STATUS] = pair->new ? km_status_name(pair->new->status) : "";
    record.texts[REASON] = row->reason;
    if (pair->old && !km_is_gate(comparison))
        record.texts[BASELINE] = km_row_kernel_label(&comparison->arena, pair->old);
    return record;
}

static void write_csv_record(FILE *file, const struct record *record)
{
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        (void)fputs_unlocked(i ? "," : "", file);
        if (record->texts[i])
            km_csv_write_text(file, record->texts[i]);
        km_csv_write_number(file, record->numbers[i]);
    }
    km_csv_end_record(file);
}

static void write_json_record(FILE *file, const struct record *record, bool first)
{
    (void)fputs_unlocked(first ? "\n  " : ",\n  ", file);
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        if (!record->texts[i] && !isfinite(record->numbers[i]))
            continue;
        (void)fputs_unlocked(i ? ", " : "{", file);
        km_json_write_text(file, fields[i]);
        (void)fputs_unlocked(": ", file);
        if (record->texts[i])
            km_json_write_text(file, record->texts[i]);
        km_csv_write_number(file, record->numbers[i]);
    }
    (void)putc_unlocked('}', file);
}

static void write_record(FILE *file, km_style style, struct record record, bool first)
{
    if (style == KM_AS_JSON)
        write_json_record(file, &record, first);
    else
        write_csv_record(file, &record);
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
        km_csv_write_record(file, (km_strings){(const char **)fields, FIELD_COUNT});
    size_t written = 0;
    KM_EACH(group, comparison->groups)
        if (group->measured)
            write_record(file, style, group_record(comparison, group), !written++);
    (void)fputs(style == KM_AS_JSON ? "],\n\"cases\": [" : "", file);
    KM_EACH(pair, comparison->pairs)
        write_record(file, style, pair_record(comparison, pair), pair == comparison->pairs.items);
    (void)fputs(style == KM_AS_JSON ? "]}\n" : "", file);
}
