/* A result folder while a runner fills it. */
#include "results/journal.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "os/clock.h"
#include "results/record_file.h"
#include "results/row_file.h"

#include <stdlib.h>

enum { MOST_LOG_BYTES = 16 << 20, PAUSE_PER_COMPACTION = 100 };
static const double sync_pause_s = 2;

km_status km_journal_open(km_journal *journal, const char *folder, km_error *error)
{
    km_arena *arena = &journal->arena;
    KM_TRY(km_make_folders(folder, error));
    const km_status status = km_lock_take(&journal->lock, km_path(arena, folder, ".lock"), error);
    if (status == KM_UNAVAILABLE)
        return KM_FAIL(error, KM_ERROR,
                       "another kmeter is at work in '%s'; wait for it, or stop it", folder);
    KM_TRY(status);
    journal->folder = folder;
    journal->pending.path = km_path(arena, folder, KM_PENDING_FILE);
    journal->samples.path = km_path(arena, folder, KM_SAMPLES_FILE);
    journal->log.path = km_path(arena, folder, "worker.log");
    journal->synced_s = km_now_s();
    const km_strings leftovers = km_glob(arena, folder, KM_PARTIAL_FILES);
    KM_EACH(path, leftovers)
        KM_TRY(km_remove(*path, error));
    return KM_OK;
}

bool km_journal_has_run(const char *folder)
{
    km_arena arena = {0};
    const bool found = km_exists(km_path(&arena, folder, KM_RECORD_FILE));
    km_arena_free(&arena);
    return found;
}

/* Rows go before their samples do, so a kill in between leaves only samples to be tidied. */
km_status km_journal_start(km_journal *journal, const km_run *run, km_error *error)
{
    KM_EACH(name, run->extra_columns)
        KM_APPEND(&journal->arena, journal->extra_columns, km_copy(&journal->arena, *name));
    KM_TRY(km_record_write(&run->record, journal->folder, error));
    if (run->folder != journal->folder)
        KM_TRY(km_samples_gather(run, 1, journal->folder, error));
    KM_TRY(km_run_write_rows(run, journal->folder, error));
    return run->folder == journal->folder ? km_samples_tidy(run, error) : KM_OK;
}

/* Collects what is printed to `file`, to be appended in one piece. */
struct piece {
    FILE *file;
    char *text;
    size_t length;
};

static km_status start_piece(struct piece *piece, km_error *error)
{
    piece->file = open_memstream(&piece->text, &piece->length);
    return piece->file ? KM_OK : KM_FAIL(error, KM_ERROR, "out of memory");
}

static km_status append_piece(struct piece *piece, km_appender *appender, km_error *error)
{
    const km_status status = fclose(piece->file) == 0
                                 ? km_append(appender, piece->text, piece->length, error)
                                 : KM_FAIL(error, KM_ERROR, "out of memory");
    free(piece->text);
    return status;
}

static km_status sync_files(km_journal *journal, km_error *error)
{
    KM_TRY(km_appender_sync(&journal->samples, error));
    KM_TRY(km_appender_sync(&journal->pending, error));
    journal->synced_s = km_now_s();
    return KM_OK;
}

km_status km_journal_add_samples(km_journal *journal, const km_round_samples *round,
                                 km_error *error)
{
    struct piece piece = {0};
    if (!journal->folder)
        return KM_OK;
    KM_TRY(start_piece(&piece, error));
    km_samples_write(piece.file, round);
    return append_piece(&piece, &journal->samples, error);
}

km_status km_journal_add_row(km_journal *journal, const km_row *row, km_error *error)
{
    struct piece piece = {0};
    if (!journal->folder)
        return KM_OK;
    KM_TRY(start_piece(&piece, error));
    if (!journal->pending.file || !journal->pending.length)
        km_row_write_header(piece.file, journal->extra_columns);
    km_row_write(piece.file, row, journal->extra_columns.count);
    KM_TRY(append_piece(&piece, &journal->pending, error));
    return km_now_s() - journal->synced_s > sync_pause_s ? sync_files(journal, error) : KM_OK;
}

void km_journal_add_log(km_journal *journal, const char *heading, const char *printed)
{
    if (!journal->folder || !*printed || journal->log.length >= MOST_LOG_BYTES)
        return;
    km_arena arena = {0};
    const char *text =
        km_format(&arena, "== %s\n%s%s", heading, printed, km_ends_with(printed, "\n") ? "" : "\n");
    (void)km_append(&journal->log, text, strlen(text), &(km_error){0});
    km_arena_free(&arena);
}

km_status km_journal_save_record(km_journal *journal, const km_run_record *record, km_error *error)
{
    return journal->folder ? km_record_write(record, journal->folder, error) : KM_OK;
}

km_status km_journal_compact(km_journal *journal, bool now, km_error *error)
{
    const double start_s = km_now_s();
    if (!journal->pending.file || (!now && start_s < journal->next_compaction_s))
        return KM_OK;
    KM_TRY(km_appender_sync(&journal->samples, error));
    km_run run;
    km_status status = km_run_read(journal->folder, &run, error);
    if (status == KM_OK && (status = km_run_write_rows(&run, journal->folder, error)) == KM_OK)
        km_appender_close(&journal->pending);
    km_run_free(&run);
    journal->next_compaction_s = start_s + PAUSE_PER_COMPACTION * (km_now_s() - start_s);
    return status;
}

void km_journal_close(km_journal *journal)
{
    km_appender_close(&journal->pending);
    km_appender_close(&journal->samples);
    km_appender_close(&journal->log);
    km_lock_release(&journal->lock);
    km_arena_free(&journal->arena);
    *journal = (km_journal){0};
}
