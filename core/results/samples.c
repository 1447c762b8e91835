/* samples.csv, which is only ever streamed. */
#include "results/samples.h"

#include "base/append.h"
#include "base/error.h"
#include "base/file.h"
#include "base/index.h"
#include "base/text.h"
#include "results/csv.h"

#include <math.h>
#include <stdlib.h>

static const char header[] = "case_id,environment,round,sample,iterations,time_us,wall_us\r\n";
enum { CASE_ID, ENVIRONMENT, ROUND, CELLS = 7 };

/* A printable name keeps each sample on one line. */
void km_samples_write(FILE *file, const km_round_samples *round)
{
    km_arena arena = {0};
    const char *environment = km_printable(&arena, round->environment);
    KM_EACH(sample, round->samples) {
        (void)fprintf(file, "%s,", round->case_id);
        km_csv_write_text(file, environment);
        (void)fprintf(file, ",%zu,%td,%.0f,%.6g,%.6g", round->round,
                      sample - round->samples.items + 1, sample->iterations, sample->time_us,
                      sample->wall_us);
        km_csv_end_record(file);
    }
    km_arena_free(&arena);
}

struct filter {
    km_lookup rounds; /* of each case that has a row */
    char *start;      /* of the lines of the round at hand */
    size_t start_length;
    bool wanted;
    FILE *copy;          /* or NULL */
    bool own;            /* the copy is to replace the file */
    uint64_t kept_bytes; /* the header included */
    bool has_gap;        /* before a line that is kept */
};

/* A case that failed in a later round keeps its earlier ones. */
static km_lookup rounds_of(km_arena *arena, const km_run *run)
{
    km_lookup rounds = {0};
    KM_EACH(row, run->rows)
        km_lookup_set(arena, &rounds,
                      km_case_key(arena, row->case_id, km_printable(arena, row->environment)),
                      (size_t)fmax(fmin(row->rounds, INT32_MAX), 0));
    return rounds;
}

static void start_round(struct filter *filter, const char *line, size_t length)
{
    km_arena arena = {0};
    char *copy = km_copy_n(&arena, line, length);
    const char *cells[CELLS];
    size_t count = 0;
    const bool whole = km_csv_read_record(&(km_csv_reader){copy, copy + length, ','}, cells, CELLS,
                                          &count, &(km_error){0}) == KM_OK &&
                       count == CELLS;
    const size_t rounds = whole ? km_lookup_get(&filter->rounds, km_case_key(&arena, cells[CASE_ID],
                                                                             cells[ENVIRONMENT]))
                                : KM_ABSENT;
    filter->wanted = rounds != KM_ABSENT && strtod(cells[ROUND], NULL) <= (double)rounds;
    filter->start_length = whole ? (size_t)(cells[ROUND + 1] - copy) : 0;
    filter->start = memcpy(km_realloc(filter->start, length), line, length);
    km_arena_free(&arena);
}

static void filter_lines(struct filter *filter, FILE *file)
{
    char *line = NULL;
    size_t room = 0;
    ptrdiff_t length = getline(&line, &room, file);
    bool dropped = false;
    filter->kept_bytes = (uint64_t)KM_MAX(length, 0);
    while ((length = getline(&line, &room, file)) > 0 && line[length - 1] == '\n') {
        if (!filter->start_length || strncmp(line, filter->start, filter->start_length) != 0)
            start_round(filter, line, (size_t)length);
        dropped |= !filter->wanted;
        if (!filter->wanted)
            continue;
        filter->has_gap |= dropped;
        filter->kept_bytes += (uint64_t)length;
        if (filter->copy)
            (void)fwrite_unlocked(line, 1, (size_t)length, filter->copy);
    }
    free(line);
}

static void copy_lines(FILE *from, FILE *to)
{
    char bytes[1 << 16];
    (void)!fgets(bytes, sizeof bytes, from);
    for (size_t got; (got = fread(bytes, 1, sizeof bytes, from));)
        (void)fwrite(bytes, 1, got, to);
}

/* A run may have been stripped of its samples. */
static km_status filter_file(struct filter *filter, const km_run *run, const char *path,
                             km_error *error)
{
    km_arena arena = {0};
    FILE *file = fopen(path, "re");
    if (!file)
        return km_exists(path) ? KM_FAIL_ERRNO(error, "read", path) : KM_OK;
    if (filter->copy && run->record.complete && !run->filtered && !filter->own) {
        copy_lines(file, filter->copy);
    } else {
        filter->rounds = rounds_of(&arena, run);
        filter_lines(filter, file);
    }
    const km_status status = ferror(file) ? KM_FAIL_ERRNO(error, "read", path) : KM_OK;
    (void)fclose(file);
    km_arena_free(&arena);
    free(filter->start);
    return status;
}

struct sources {
    km_arena *arena;
    const km_run *runs;
    size_t count;
    const char *folder;
};

static km_status write_filtered(FILE *file, const void *content, km_error *error)
{
    const struct sources *sources = content;
    (void)fputs(header, file);
    for (const km_run *run = sources->runs; run < sources->runs + sources->count; run++)
        if (run->folder)
            KM_TRY(
                filter_file(&(struct filter){.copy = file, .own = run->folder == sources->folder},
                            run, km_path(sources->arena, run->folder, KM_SAMPLES_FILE), error));
    return KM_OK;
}

/* A copy need not wait for the disk, since the original stays. */
km_status km_samples_gather(const km_run *runs, size_t count, const char *folder, km_error *error)
{
    km_arena arena = {0};
    const km_status status = (runs->folder == folder ? km_file_commit : km_file_replace)(
        km_path(&arena, folder, KM_SAMPLES_FILE), write_filtered,
        &(struct sources){&arena, runs, count, folder}, error);
    km_arena_free(&arena);
    return status;
}

km_status km_samples_tidy(const km_run *run, km_error *error)
{
    km_arena arena = {0};
    const char *path = km_path(&arena, run->folder, KM_SAMPLES_FILE);
    struct filter filter = {0};
    km_status status = filter_file(&filter, run, path, error);
    if (status == KM_OK)
        status = filter.has_gap || !filter.kept_bytes
                     ? km_samples_gather(run, 1, run->folder, error)
                     : km_truncate(path, filter.kept_bytes, error);
    km_arena_free(&arena);
    return status;
}
