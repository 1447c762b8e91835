/* A result folder while a runner fills it. What is added survives a kill at once, and a loss of
 * power a moment later. results.csv is only ever replaced whole. */
#pragma once

#include "base/append.h"
#include "results/samples.h"

typedef struct km_journal {
    const char *folder; /* NULL makes every function do nothing */
    km_arena arena;
    km_lock lock;
    km_strings extra_columns;
    km_appender pending, samples, log;
    double synced_s, next_compaction_s;
} km_journal;

/* Creates the folder if need be, and fails if another runner has it. */
km_status km_journal_open(km_journal *journal, const char *folder, km_error *error);
/* Whether the folder holds a run to go on with. */
bool km_journal_has_run(const char *folder);
/* Makes the folder hold `run`, with the samples that go with its rows. */
km_status km_journal_start(km_journal *journal, const km_run *run, km_error *error);

/* A round's samples come before its row, which takes the place of the case's earlier rows. */
km_status km_journal_add_samples(km_journal *journal, const km_round_samples *round,
                                 km_error *error);
km_status km_journal_add_row(km_journal *journal, const km_row *row, km_error *error);
/* Keeps what a worker printed, in worker.log. */
void km_journal_add_log(km_journal *journal, const char *heading, const char *printed);

km_status km_journal_save_record(km_journal *journal, const km_run_record *record, km_error *error);
/* Moves the pending rows into results.csv. Unless `now`, it waits until that is cheap beside the
 * time that has passed. */
km_status km_journal_compact(km_journal *journal, bool now, km_error *error);
void km_journal_close(km_journal *journal);
