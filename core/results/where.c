/* Selects rows by conditions such as nnz>1e5 and kernel=cusparse_*. */
#include "results/where.h"

#include "base/error.h"
#include "base/glob.h"
#include "base/index.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>

enum { BELOW = 1, EQUAL = 2, ABOVE = 4 };

static const struct relation {
    const char *sign;
    int accepted;
} relations[] = {{"<=", BELOW | EQUAL}, {">=", ABOVE | EQUAL}, {"!=", BELOW | ABOVE}, {"==", EQUAL},
                 {"=", EQUAL},          {"<", BELOW},          {">", ABOVE}};

struct condition {
    const char *name, *text;
    const km_row_column *column; /* NULL for an extra one */
    int accepted;
    double number; /* or NaN */
};

typedef KM_LIST(struct condition) condition_list;

static const char *unquoted(km_arena *arena, const char *text)
{
    text = km_trim(arena, text, strlen(text));
    const size_t length = strlen(text);
    return length >= 2 && strchr("'\"", *text) && text[length - 1] == *text
               ? km_copy_n(arena, text + 1, length - 2)
               : text;
}

static km_status parse(km_arena *arena, km_strings names, const char *text,
                       struct condition *condition, km_error *error)
{
    const size_t length = strcspn(text, "<>=!");
    const struct relation *relation = relations;
    while (!km_starts_with(text + length, relation->sign))
        if (++relation == relations + KM_COUNT(relations))
            return KM_FAIL(error, KM_ERROR,
                           "expected a column, one of = != < <= > >=, and a value; put it in "
                           "quotes, as in 'nnz>1e5'");
    *condition = (struct condition){km_trim(arena, text, length),
                                    unquoted(arena, text + length + strlen(relation->sign)),
                                    .accepted = relation->accepted};
    condition->column = km_row_column_named(condition->name);
    if (!km_contains(names, condition->name))
        return KM_FAIL(error, KM_ERROR, "there is no column '%s'%s", condition->name,
                       km_suggest(arena, condition->name, names));
    if (km_parse_number(condition->text, &condition->number))
        return KM_OK;
    condition->number = NAN;
    if (strpbrk(relation->sign, "<>") ||
        (condition->column && condition->column->type == KM_NUMBER_CELL))
        return KM_FAIL(error, KM_ERROR,
                       "'%s' is not a number; give each condition a --where of its own",
                       condition->text);
    return KM_OK;
}

static bool fits_text(const struct condition *condition, const km_run *run, const km_row *row)
{
    if (km_equal(condition->name, "kernel"))
        return km_names_kernel(condition->text, row->plugin, row->kernel);
    if (condition->column && condition->column->type == KM_NUMBER_CELL)
        return false;
    return km_matches(condition->text, condition->column ? km_row_text(row, condition->column)
                                                         : km_run_extra(run, row, condition->name));
}

static bool holds(const struct condition *condition, const km_run *run, const km_row *row)
{
    const double number = isnan(condition->number) ? NAN : km_run_number(run, row, condition->name);
    if (!isnan(number))
        return condition->accepted & (number < condition->number   ? BELOW
                                      : number > condition->number ? ABOVE
                                                                   : EQUAL);
    return condition->accepted == (fits_text(condition, run, row) ? EQUAL : BELOW | ABOVE);
}

static bool all_hold(condition_list conditions, const char *only, const km_run *run,
                     const km_row *row)
{
    KM_EACH(condition, conditions)
        if ((!only || km_equal(condition->name, only)) && !holds(condition, run, row))
            return false;
    return true;
}

static km_status select_rows(km_arena *arena, km_run *runs, size_t count, km_strings texts,
                             km_error *error)
{
    km_index cases = {0};
    km_strings names = {0};
    condition_list conditions = {0};
    KM_EACH(column, km_row_columns)
        KM_APPEND(arena, names, column->name);
    for (const km_run *run = runs; run < runs + count; run++)
        KM_EACH(name, run->extra_columns)
            km_add_once(arena, &names, *name);
    KM_EACH(text, texts)
        KM_TRY(km_at(km_format(arena, "--where %s", *text),
                     parse(arena, names, *text, KM_PUSH(arena, conditions), error), error));
    for (const km_run *run = runs; run < runs + count; run++)
        KM_EACH(row, run->rows)
            if (all_hold(conditions, NULL, run, row))
                (void)km_index_add(arena, &cases, row->case_id);
    for (km_run *run = runs; run < runs + count; run++) {
        bool *kept = KM_NEW(arena, bool, run->rows.count);
        KM_EACH(row, run->rows)
            kept[row - run->rows.items] =
                km_index_has(&cases, row->case_id) && all_hold(conditions, "environment", run, row);
        km_run_keep(run, kept);
    }
    return cases.keys.count
               ? KM_OK
               : KM_FAIL(error, KM_ERROR, "no case has %s", km_join(arena, texts, " and "));
}

km_status km_select_rows(km_run *runs, size_t count, km_strings conditions, km_error *error)
{
    km_arena arena = {0};

    const km_status status =
        conditions.count ? select_rows(&arena, runs, count, conditions, error) : KM_OK;

    km_arena_free(&arena);
    return status;
}
