/* Reads a result folder. Columns go by name, and unknown ones are kept as text. */
#include "results/run.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "results/csv.h"

enum { MOST_COLUMNS = 1024 };

static const size_t most_file_bytes = (size_t)4 << 30;

struct table {
    km_run *run;
    km_csv_reader reader;
    size_t width;
    const char *names[MOST_COLUMNS], *cells[MOST_COLUMNS];
    const km_row_column *columns[MOST_COLUMNS]; /* NULL for an extra one */
};

static km_status read_header(struct table *table, km_error *error)
{
    static const char *const required[] = {"case_id", "status", "time_us", NULL};
    KM_TRY(km_csv_read_record(&table->reader, table->names, MOST_COLUMNS, &table->width, error));
    for (size_t i = 0; i < table->width; i++) {
        if (km_contains((km_strings){table->names, i}, table->names[i]))
            return KM_FAIL(error, KM_BAD_INPUT, "the column '%.60s' appears twice",
                           table->names[i]);
        if (!(table->columns[i] = km_row_column_named(table->names[i])))
            KM_APPEND(&table->run->arena, table->run->extra_columns, table->names[i]);
    }
    KM_EACH_LISTED(name, required)
        if (!km_contains((km_strings){table->names, table->width}, *name))
            return KM_FAIL(error, KM_BAD_INPUT,
                           "there is no column '%s'; is this a result of 'kmeter run'?", *name);
    return KM_OK;
}

static km_status add_row(struct table *table, km_row row, km_error *error)
{
    km_run *run = table->run;
    const char **extra = row.extras = KM_NEW(&run->arena, const char *, run->extra_columns.count);
    for (size_t i = 0; i < table->width; i++)
        if (!table->columns[i])
            *extra++ = table->cells[i];
        else if (!km_row_set(&row, table->columns[i], table->cells[i]))
            return KM_FAIL(error, KM_BAD_INPUT,
                           "'%.60s' cannot be a %s; did a spreadsheet rewrite the file?",
                           table->cells[i], table->names[i]);
    if (row.status == KM_OK && !(row.time_us >= 0))
        return KM_FAIL(error, KM_BAD_INPUT, "the case is ok but has no time_us");
    KM_APPEND(&run->arena, run->rows, row);
    return KM_OK;
}

static km_status read_table(struct table *table, km_error *error)
{
    const km_row empty = km_row_empty();
    KM_TRY(read_header(table, error));
    for (size_t count = 0;;) {
        KM_TRY(km_csv_read_record(&table->reader, table->cells, MOST_COLUMNS, &count, error));
        if (!count)
            return KM_OK;
        if (count != table->width)
            return KM_FAIL(error, KM_BAD_INPUT,
                           "the row has %zu cells and the header %zu; was the file cut short?",
                           count, table->width);
        KM_TRY(add_row(table, empty, error));
    }
}

km_status km_run_parse_rows(km_run *run, const char *name, char *text, size_t length,
                            km_error *error)
{
    struct table *table = KM_NEW(&run->arena, struct table, 1);
    table->run = run;
    table->reader.at = text + (km_starts_with(text, "\xef\xbb\xbf") ? 3 : 0);
    table->reader.last = text + length;
    const km_status status = read_table(table, error);
    return km_at(km_format(&run->arena, "%s:%zu", name, table->reader.line), status, error);
}

static km_status read_record(km_run *run, km_error *error)
{
    const char *path = km_path(&run->arena, run->folder, "run.json");
    if (!km_exists(path))
        return KM_FAIL(error, KM_ERROR, "'%s' is not a result folder: %s", run->folder,
                       km_exists(run->folder) ? "it has no run.json" : "it does not exist");
    json_error_t fault;
    if (!(run->record = json_load_file(path, 0, &fault)))
        return KM_FAIL(error, KM_BAD_INPUT, "%s:%d: %s", path, KM_MAX(fault.line, 1), fault.text);
    const double version = km_json_number(run->record, "format_version", 0);
    if (version < 1)
        return KM_FAIL(error, KM_BAD_INPUT,
                       "%s: there is no format_version; is this a result of 'kmeter run'?", path);
    if (version > KM_FORMAT_VERSION)
        return KM_FAIL(
            error, KM_BAD_INPUT,
            "%s: the format is version %g, and this kmeter reads up to %d; use a newer one", path,
            version, KM_FORMAT_VERSION);
    return KM_OK;
}

km_status km_run_read(const char *folder, km_run *run, km_error *error)
{
    *run = (km_run){.folder = folder};
    KM_TRY(read_record(run, error));
    const char *path = km_path(&run->arena, folder, "results.csv");
    char *text = NULL;
    size_t length = 0;
    KM_TRY(km_file_read(&run->arena, path, most_file_bytes, &text, &length, error));
    return km_run_parse_rows(run, path, text, length, error);
}

void km_run_free(km_run *run)
{
    json_decref(run->record);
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
