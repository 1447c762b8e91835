/* Writes a result folder. */
#include "results/run.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "results/csv.h"

#include <ctype.h>

enum { MOST_LOG_BYTES = 16 << 20 };

static const char *const sample_columns[] = {"case_id",    "environment", "round",   "sample",
                                             "iterations", "time_us",     "wall_us", NULL};

const char *km_dated_folder(km_arena *arena, const char *name)
{
    char *safe = km_format(arena, "%.60s", name);
    for (char *at = safe; *at; at++)
        if (!isalnum((unsigned char)*at) && *at != '_')
            *at = '-';
    const char *stem =
                   km_format(arena, "results/%s-%s", km_date_text(arena, "%Y-%m-%d-%H%M%S"), safe),
               *folder = stem;
    for (int copy = 2; km_exists(folder); copy++)
        folder = km_format(arena, "%s-%d", stem, copy);
    return folder;
}

km_status km_run_check_new(const char *folder, km_error *error)
{
    if (!*folder)
        return KM_FAIL(error, KM_ERROR, "the folder's name is empty");
    km_arena arena = {0};
    const bool taken =
        km_exists(folder) && (!km_is_folder(folder) || km_list_folder(&arena, folder).count);
    km_arena_free(&arena);
    return taken ? KM_FAIL(error, KM_ERROR,
                           "'%s' exists and is not an empty folder; nothing is ever overwritten, "
                           "so name a new one",
                           folder)
                 : KM_OK;
}

/* Of two runners that start on one folder, only one can create a file. */
static km_status create_file(const char *folder, const char *name, FILE **file, km_error *error)
{
    km_arena arena = {0};
    const char *path = km_path(&arena, folder, name);
    *file = fopen(path, "wxe");
    const km_status status = *file ? KM_OK : KM_FAIL_ERRNO(error, "create", path);
    km_arena_free(&arena);
    return status;
}

km_status km_run_create(km_run_writer *writer, const char *folder, km_strings extra_columns,
                        km_error *error)
{
    *writer = (km_run_writer){.folder = folder, .extra_count = extra_columns.count};
    KM_TRY(km_run_check_new(folder, error));
    KM_TRY(km_make_folders(folder, error));
    KM_TRY(create_file(folder, "results.csv", &writer->results, error));
    KM_TRY(create_file(folder, "samples.csv", &writer->samples, error));
    km_row_write_header(writer->results, extra_columns);
    km_csv_write_record(writer->samples, km_strings_of(sample_columns));
    return KM_OK;
}

void km_run_add_row(km_run_writer *writer, const km_row *row)
{
    km_row_write(writer->results, row, writer->extra_count);
    (void)fflush(writer->results);
}

void km_run_add_sample(km_run_writer *writer, const char *case_id, const char *environment,
                       size_t round, size_t index, km_sample sample)
{
    (void)fprintf(writer->samples, "%s,", case_id);
    km_csv_write_text(writer->samples, environment);
    (void)fprintf(writer->samples, ",%zu,%zu,%.0f,%.6g,%.6g", round, index, sample.iterations,
                  sample.time_us, sample.wall_us);
    km_csv_end_record(writer->samples);
}

void km_run_add_log(km_run_writer *writer, const char *heading, const char *printed)
{
    km_error ignored = KM_NO_ERROR;
    if (!*printed || (!writer->log &&
                      create_file(writer->folder, "worker.log", &writer->log, &ignored) != KM_OK))
        return;
    if (ftell(writer->log) < MOST_LOG_BYTES)
        (void)fprintf(writer->log, "== %s\n%s%s", heading, printed,
                      km_ends_with(printed, "\n") ? "" : "\n");
    (void)fflush(writer->log);
}

km_status km_run_save(km_run_writer *writer, const json_t *record, km_error *error)
{
    km_arena arena = {0};
    km_status status =
        km_file_flush(writer->results, km_path(&arena, writer->folder, "results.csv"), error);
    if (status == KM_OK)
        status =
            km_file_flush(writer->samples, km_path(&arena, writer->folder, "samples.csv"), error);
    if (status == KM_OK)
        status = km_file_replace(km_path(&arena, writer->folder, "run.json"), km_json_write, record,
                                 error);
    km_arena_free(&arena);
    return status;
}

void km_run_close(km_run_writer *writer)
{
    FILE *files[] = {writer->results, writer->samples, writer->log};
    for (size_t i = 0; i < KM_COUNT(files); i++)
        if (files[i])
            (void)fclose(files[i]);
    *writer = (km_run_writer){0};
}
