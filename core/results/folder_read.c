/* Reads a result folder. Columns go by name, and unknown ones are kept as text. */
#include "results/folder.h"

#include "base/error.h"
#include "base/file.h"
#include "base/number.h"
#include "base/parallel.h"
#include "base/text.h"
#include "results/csv.h"
#include "results/record_file.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_COLUMNS = 1024 };
static const size_t most_file_bytes = (size_t)4 << 30;

struct table {
    km_run *run;
    km_csv_reader reader;
    size_t width;
    const char *names[MOST_COLUMNS], *cells[MOST_COLUMNS];
    const km_row_column *columns[MOST_COLUMNS]; /* NULL for an extra one, or one without a name */
};

static km_status read_header(struct table *table, km_error *error)
{
    static const char *const required[] = {"case_id", "status", "time_us", NULL};
    KM_TRY(km_csv_read_record(&table->reader, table->names, MOST_COLUMNS, &table->width, error));
    for (size_t i = 0; i < table->width; i++) {
        const char *name = table->names[i];
        if (*name && km_contains((km_strings){table->names, i}, name))
            return KM_FAIL(error, KM_BAD_INPUT, "the column '%.60s' appears twice", name);
        if (*name && !(table->columns[i] = km_row_column_named(name)))
            KM_APPEND(&table->run->arena, table->run->extra_columns, name);
    }
    KM_EACH_LISTED(name, required)
        if (!km_contains((km_strings){table->names, table->width}, *name))
            return KM_FAIL(error, KM_BAD_INPUT,
                           "there is no column '%s'; the file must start with the header that "
                           "'kmeter run' wrote",
                           *name);
    return KM_OK;
}

/* Where a spreadsheet puts something else between the cells, it has a comma in its numbers. */
static const char *cell_at(const struct table *table, size_t index)
{
    const km_row_column *column = table->columns[index];
    const char *cell = table->cells[index];
    double number = 0;
    if (table->reader.separator == ',' || !strchr(cell, ',') ||
        (column && column->type != KM_NUMBER_CELL && !km_starts_with(column->name, "round_")))
        return cell;
    char *with_point = km_copy(&table->run->arena, cell);
    *strchr(with_point, ',') = '.';
    return km_parse_number(with_point, &number) ? with_point : cell;
}

/* A spreadsheet that takes the point for a separator of thousands changes a time beyond any noise.
 */
static km_status check_time(const km_row *row, km_error *error)
{
    const char *rounds = row->round_times_us;
    double first = row->time_us;
    if (!(row->time_us >= 0))
        return KM_FAIL(error, KM_BAD_INPUT, "the case is ok but has no time_us");
    (void)km_scan_double(rounds, rounds + strlen(rounds), &first);
    if (row->time_us == rint(row->time_us) && row->time_us > 500 * first && first > 0)
        return KM_FAIL(error, KM_BAD_INPUT,
                       "time_us is %.0f, but its first round took %g; did a spreadsheet drop the "
                       "decimal point?",
                       row->time_us, first);
    return KM_OK;
}

static km_status add_row(struct table *table, km_row row, km_error *error)
{
    km_run *run = table->run;
    const char **extra = row.extras = KM_NEW(&run->arena, const char *, run->extra_columns.count);
    for (size_t i = 0; i < table->width; i++)
        if (!table->columns[i] && *table->names[i])
            *extra++ = cell_at(table, i);
        else if (table->columns[i] && !km_row_set(&row, table->columns[i], cell_at(table, i)))
            return KM_FAIL(error, KM_BAD_INPUT,
                           "'%.60s' cannot be a %s; did a spreadsheet rewrite the file?",
                           table->cells[i], table->names[i]);
    if (row.status == KM_OK)
        KM_TRY(check_time(&row, error));
    run->rows.items[run->rows.count++] = row;
    return KM_OK;
}

static bool is_blank(const struct table *table, size_t count)
{
    while (count && !*table->cells[count - 1])
        count--;
    return !count;
}

static km_status read_table(struct table *table, km_error *error)
{
    const km_row empty = km_row_empty();
    KM_TRY(km_csv_sniff(&table->reader, error));
    KM_TRY(read_header(table, error));
    for (size_t count = 0;;) {
        KM_TRY(km_csv_read_record(&table->reader, table->cells, MOST_COLUMNS, &count, error));
        if (!count)
            return KM_OK;
        if (is_blank(table, count))
            continue;
        if (count != table->width)
            return KM_FAIL(error, KM_BAD_INPUT,
                           "the row has %zu cells and the header %zu; was the file cut short?",
                           count, table->width);
        KM_TRY(add_row(table, empty, error));
    }
}

/* An upper bound, whichever line ends the text has. */
static size_t count_lines(const char *text, size_t length)
{
    size_t lines = 1;
    for (const char *at = text; (at = memchr(at, '\n', length - (size_t)(at - text))); at++)
        lines++;
    for (const char *at = text; (at = memchr(at, '\r', length - (size_t)(at - text))); at++)
        lines += at[1] != '\n';
    return lines;
}

km_status km_run_parse_rows(km_run *run, const char *name, char *text, size_t length,
                            km_error *error)
{
    struct table *table = KM_NEW(&run->arena, struct table, 1);
    table->run = run;
    table->reader = (km_csv_reader){.at = text, .last = text + length, .line = 1};
    run->rows.items = km_list_reserve(&run->arena, count_lines(text, length), sizeof(km_row));
    const km_status status = read_table(table, error);
    return km_at(km_format(&run->arena, "%s:%zu", name, table->reader.line), status, error);
}

/* A run that was killed in its first moment has no rows yet. */
static km_status read_results(km_run *run, km_error *error)
{
    const char *path = km_path(&run->arena, run->folder, KM_RESULTS_FILE);
    char *text = NULL;
    size_t length = 0;
    if (!km_exists(path) && !run->record.complete &&
        (run->record.from || !run->record.inputs.count))
        return KM_OK;
    KM_TRY(km_file_read(&run->arena, path, most_file_bytes, &text, &length, error));
    return km_run_parse_rows(run, path, text, length, error);
}

/* A kill may have cut the last row short. */
static km_status add_pending(km_run *run, const char *path, char *text, size_t length,
                             km_error *error)
{
    km_run pending = {0};
    if (!(length = km_csv_whole_length(text, length)))
        return KM_OK;
    text[length] = '\0';
    const km_status status = km_run_parse_rows(&pending, path, text, length, error);
    KM_EACH(row, pending.rows)
        row->extras = memcpy(KM_NEW(&run->arena, const char *, pending.extra_columns.count),
                             row->extras, pending.extra_columns.count * sizeof *row->extras);
    km_run_append(run, &pending);
    km_run_free(&pending);
    km_run_keep_latest(run);
    return status;
}

/* The pending rows are read first, since a live runner may move them into results.csv meanwhile. */
km_status km_run_read(const char *folder, km_run *run, km_error *error)
{
    *run = (km_run){.folder = folder};
    KM_TRY(km_record_read(&run->arena, folder, &run->record, error));
    const char *path = km_path(&run->arena, folder, KM_PENDING_FILE);
    char *text = NULL;
    size_t length = 0;
    if (km_file_read(&run->arena, path, most_file_bytes, &text, &length, error) != KM_OK &&
        km_exists(path))
        return KM_ERROR;
    KM_TRY(read_results(run, error));
    return add_pending(run, path, text, length, error);
}

struct reading {
    const char *folder;
    km_run *run;
    km_status status;
    km_error error;
};

static void read_some(void *context, int64_t begin, int64_t end)
{
    struct reading *readings = context;
    for (struct reading *reading = readings + begin; reading < readings + end; reading++)
        reading->status = km_run_read(reading->folder, reading->run, &reading->error);
}

km_status km_runs_read(km_strings folders, km_run *runs, km_error *error)
{
    struct reading *readings = km_alloc(folders.count, sizeof *readings);
    km_status status = KM_OK;
    for (size_t i = 0; i < folders.count; i++)
        readings[i] = (struct reading){folders.items[i], &runs[i], KM_OK, KM_NO_ERROR};
    km_parallel_for((int64_t)folders.count, 1, read_some, readings);
    for (size_t i = 0; i < folders.count && status == KM_OK; i++)
        if ((status = readings[i].status) != KM_OK)
            *error = readings[i].error;
    free(readings);
    return status;
}
