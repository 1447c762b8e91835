/* A row of results.csv, and the table of its columns. */
#include "results/row.h"

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"
#include "results/csv.h"

#include <math.h>

#define COLUMN(member)                                                                             \
    {                                                                                              \
#member, offsetof(km_row, member),                                                         \
            _Generic(((km_row *)0)->member, double                                                 \
                     : KM_NUMBER_CELL, km_status                                                   \
                     : KM_STATUS_CELL, default                                                     \
                     : KM_TEXT_CELL)                                                               \
    }

const km_row_column km_row_columns[] = {
    COLUMN(case_id),    COLUMN(workload),    COLUMN(input),          COLUMN(values),
    COLUMN(plugin),     COLUMN(kernel),      COLUMN(precision),      COLUMN(cache),
    COLUMN(options),    COLUMN(environment), COLUMN(host),           COLUMN(device),
    COLUMN(device_id),  COLUMN(status),      COLUMN(reason),         COLUMN(time_us),
    COLUMN(time_lo_us), COLUMN(time_hi_us),  COLUMN(wall_us),        COLUMN(rounds),
    COLUMN(samples),    COLUMN(flags),       COLUMN(setup_ms),       COLUMN(memory_bytes),
    COLUMN(detail),     COLUMN(error_ratio), COLUMN(gflops),         COLUMN(gbytes_s),
    COLUMN(roofline),   COLUMN(energy_j),    COLUMN(round_times_us), COLUMN(round_setup_ms),
};
const size_t km_row_column_count = KM_COUNT(km_row_columns);

static void *cell_of(const km_row *row, const km_row_column *column)
{
    return (char *)row + column->offset;
}

const km_row_column *km_row_column_named(const char *name)
{
    for (size_t i = 0; i < km_row_column_count; i++)
        if (*km_row_columns[i].name == *name && km_equal(km_row_columns[i].name, name))
            return &km_row_columns[i];
    return NULL;
}

km_row km_row_empty(void)
{
    km_row row = {0};
    for (size_t i = 0; i < km_row_column_count; i++)
        if (km_row_columns[i].type != KM_STATUS_CELL)
            (void)km_row_set(&row, &km_row_columns[i], "");
    return row;
}

const char *km_row_text(const km_row *row, const km_row_column *column)
{
    return column->type == KM_STATUS_CELL ? km_status_name(row->status)
                                          : *(const char **)cell_of(row, column);
}

double km_row_number(const km_row *row, const km_row_column *column)
{
    return *(double *)cell_of(row, column);
}

bool km_row_set(km_row *row, const km_row_column *column, const char *cell)
{
    if (column->type == KM_STATUS_CELL)
        return km_status_from_name(cell, &row->status);
    if (column->type == KM_TEXT_CELL) {
        *(const char **)cell_of(row, column) = cell;
        return true;
    }
    double *number = cell_of(row, column);
    *number = NAN;
    return !*cell || km_parse_number(cell, number);
}

void km_row_write_header(FILE *file, km_strings extra_columns)
{
    km_arena arena = {0};
    km_strings names = {0};
    for (size_t i = 0; i < km_row_column_count; i++)
        KM_APPEND(&arena, names, km_row_columns[i].name);
    KM_EACH(name, extra_columns)
        KM_APPEND(&arena, names, *name);
    km_csv_write_record(file, names);
    km_arena_free(&arena);
}

void km_row_write(FILE *file, const km_row *row, size_t extra_count)
{
    km_arena arena = {0};
    for (size_t i = 0; i < km_row_column_count + extra_count; i++) {
        if (i)
            (void)putc_unlocked(',', file);
        if (i >= km_row_column_count)
            km_csv_write_text(file, row->extras[i - km_row_column_count]);
        else if (km_row_columns[i].type == KM_NUMBER_CELL)
            km_csv_write_number(file, km_row_number(row, &km_row_columns[i]));
        else
            km_csv_write_text(file, km_valid_utf8(&arena, km_row_text(row, &km_row_columns[i])));
    }
    km_csv_end_record(file);
    km_arena_free(&arena);
}

km_row km_row_copy(km_arena *arena, const km_row *row)
{
    km_row copy = *row;
    copy.extras = NULL;
    for (const km_row_column *column = km_row_columns;
         column < km_row_columns + km_row_column_count; column++)
        if (column->type == KM_TEXT_CELL)
            (void)km_row_set(&copy, column, km_copy(arena, km_row_text(row, column)));
    return copy;
}

bool km_row_has_flag(const km_row *row, const char *flag)
{
    const size_t length = strlen(flag);
    for (const char *at = row->flags; (at = strstr(at, flag)); at += length)
        if ((at == row->flags || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    return false;
}

const char *km_case_key(km_arena *arena, const char *case_id, const char *environment)
{
    return km_join(arena, (km_strings){(const char *[]){case_id, environment}, 2}, "\n");
}

const char *km_row_input_key(km_arena *arena, const km_row *row)
{
    return km_valid_utf8(
        arena,
        km_join(arena, (km_strings){(const char *[]){row->workload, row->input, row->values}, 3},
                "\n"));
}

const char *km_row_kernel_label(km_arena *arena, const km_row *row)
{
    return km_format(arena, "%s/%s%s%s", row->plugin, row->kernel, *row->options ? " " : "",
                     row->options);
}

const char *km_numbers_text(km_arena *arena, km_numbers numbers)
{
    km_strings parts = {0};
    KM_EACH(number, numbers)
        KM_APPEND(arena, parts, km_format(arena, "%.6g", *number));
    return km_join(arena, parts, " ");
}

km_numbers km_numbers_parse(km_arena *arena, const char *cell)
{
    const char *last = cell;
    size_t most = 1;
    for (; *last; last++)
        most += *last == ' ';
    km_numbers numbers = {km_list_reserve(arena, most, sizeof(double)), 0};
    double number = 0;
    while (numbers.count < most &&
           (cell = km_scan_double(cell + strspn(cell, " "), last, &number)) && isfinite(number) &&
           number >= 0)
        numbers.items[numbers.count++] = number;
    return numbers;
}
