/* Looks into a run's rows, and rearranges them. */
#include "model/run.h"

#include "base/index.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

void km_run_free(km_run *run)
{

    km_arena_free(&run->arena);
    *run = (km_run){0};
}

const char *km_run_extra(const km_run *run, const km_row *row, const char *name)
{
    for (size_t i = 0; i < run->extra_columns.count; i++)
        if (km_equal(run->extra_columns.items[i], name))
            return row->extras[i];
    return "";
}

double km_run_number(const km_run *run, const km_row *row, const char *name)
{
    const km_row_column *column = km_row_column_named(name);
    double number = NAN;
    if (column && column->type == KM_NUMBER_CELL)
        return km_row_number(row, column);
    return km_parse_number(column ? km_row_text(row, column) : km_run_extra(run, row, name),
                           &number)
               ? number
               : NAN;
}

static const char **extras_from(km_run *run, const km_run *source, const km_row *row)
{
    const char **extras = KM_NEW(&run->arena, const char *, run->extra_columns.count);
    for (size_t i = 0; i < run->extra_columns.count; i++)
        extras[i] = km_run_extra(source, row, run->extra_columns.items[i]);
    return extras;
}

void km_run_add_columns(km_run *run, km_strings names)
{
    const km_run before = *run;
    KM_EACH(name, names)
        km_add_once(&run->arena, &run->extra_columns, *name);
    for (size_t i = 0; run->extra_columns.count > before.extra_columns.count && i < run->rows.count;
         i++)
        run->rows.items[i].extras = extras_from(run, &before, &run->rows.items[i]);
}

void km_run_append(km_run *run, const km_run *other)
{
    km_run_add_columns(run, other->extra_columns);
    bool alike = run->extra_columns.count == other->extra_columns.count;
    for (size_t i = 0; alike && i < run->extra_columns.count; i++)
        alike = km_equal(run->extra_columns.items[i], other->extra_columns.items[i]);
    KM_EACH(row, other->rows) {
        km_row *copy = KM_PUSH(&run->arena, run->rows);
        *copy = *row;
        copy->extras = alike ? row->extras : extras_from(run, other, row);
    }
}

void km_run_keep(km_run *run, const bool *kept)
{
    size_t count = 0;
    for (size_t i = 0; i < run->rows.count; i++)
        if (kept[i])
            run->rows.items[count++] = run->rows.items[i];
    run->filtered |= count < run->rows.count;
    run->rows.count = count;
}

struct place {
    size_t input, index;
};

static int compare_places(const void *left, const void *right)
{
    const struct place *a = left, *b = right;
    return a->input != b->input ? KM_COMPARE(a->input, b->input) : KM_COMPARE(a->index, b->index);
}

static void gather_inputs(km_run *run, km_arena *scratch)
{
    km_index inputs = {0};
    struct place *places = KM_NEW(scratch, struct place, run->rows.count);
    km_row *rows = KM_NEW(scratch, km_row, run->rows.count);
    for (size_t i = 0; i < run->rows.count; i++) {
        rows[i] = run->rows.items[i];
        places[i] = (struct place){
            km_index_number(scratch, &inputs, km_axes_key(scratch, &rows[i].at, KM_PREPARED_AXES)),
            i};
    }
    km_sort(places, run->rows.count, sizeof *places, compare_places);
    for (size_t i = 0; i < run->rows.count; i++)
        run->rows.items[i] = rows[places[i].index];
}

void km_run_keep_latest(km_run *run)
{
    km_arena scratch = {0};
    km_index seen = {0};
    bool *kept = KM_NEW(&scratch, bool, run->rows.count);
    for (size_t i = run->rows.count; i-- > 0;)
        kept[i] = km_index_add(
            &scratch, &seen,
            km_case_key(&scratch, run->rows.items[i].case_id, run->rows.items[i].environment));

    km_run_keep(run, kept);
    gather_inputs(run, &scratch);
    km_arena_free(&scratch);
}
