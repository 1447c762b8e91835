/* Writes rows as CSV. The columns that came after release 1.0.0 go last, after the workloads'
 * extra ones, so that every older column keeps its place. */
#include "results/row_file.h"

#include "base/text.h"
#include "results/csv.h"

static void add_names(km_arena *arena, km_strings *names, bool added)
{
    KM_EACH(column, km_row_columns)
        if (column->added == added)
            KM_APPEND(arena, *names, column->name);
}

void km_row_write_header(FILE *file, km_strings extra_columns)
{
    km_arena arena = {0};
    km_strings names = {0};
    add_names(&arena, &names, false);
    KM_EACH(name, extra_columns)
        KM_APPEND(&arena, names, *name);
    add_names(&arena, &names, true);
    km_csv_write_record(file, names);
    km_arena_free(&arena);
}

static void write_cells(km_arena *arena, FILE *file, const km_row *row, bool added)
{
    KM_EACH(column, km_row_columns) {
        if (column->added != added)
            continue;
        if (column > km_row_columns.items)
            (void)putc_unlocked(',', file);
        if (column->type == KM_NUMBER_CELL)
            km_csv_write_number(file, km_row_number(row, column));
        else
            km_csv_write_text(file, km_valid_utf8(arena, km_row_text(row, column)));
    }
}

void km_row_write(FILE *file, const km_row *row, size_t extra_count)
{
    km_arena arena = {0};
    write_cells(&arena, file, row, false);
    for (size_t i = 0; i < extra_count; i++) {
        (void)putc_unlocked(',', file);
        km_csv_write_text(file, row->extras[i]);
    }
    write_cells(&arena, file, row, true);
    km_csv_end_record(file);
    km_arena_free(&arena);
}
