/* Writes the whole files of a result folder. */
#include "results/folder.h"

#include "base/error.h"
#include "base/file.h"
#include "base/number.h"
#include "base/text.h"
#include "results/record_file.h"
#include "results/row_file.h"

#include <ctype.h>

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

static km_status write_rows(FILE *file, const void *content, km_error *error)
{
    (void)error;
    const km_run *run = content;
    km_row_write_header(file, run->extra_columns);
    KM_EACH(row, run->rows)
        km_row_write(file, row, run->extra_columns.count);
    return KM_OK;
}

km_status km_run_write_rows(const km_run *run, const char *folder, km_error *error)
{
    km_arena arena = {0};
    km_status status =
        km_file_commit(km_path(&arena, folder, KM_RESULTS_FILE), write_rows, run, error);
    if (status == KM_OK)
        status = km_remove(km_path(&arena, folder, KM_PENDING_FILE), error);
    km_arena_free(&arena);
    return status;
}

km_status km_run_write(const km_run *run, const char *folder, km_error *error)
{
    KM_TRY(km_run_check_new(folder, error));
    KM_TRY(km_make_folders(folder, error));
    KM_TRY(km_run_write_rows(run, folder, error));
    return km_record_write(&run->record, folder, error);
}
