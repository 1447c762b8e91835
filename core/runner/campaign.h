/* Runs a campaign: from a config's tree to rows. */
#pragma once

#include "machine/control.h"
#include "plan/plan.h"
#include "results/journal.h"

#include <kmeter/random.h>

typedef struct km_progress {
    double done, expected; /* rounds of cases; `expected` changes as the campaign learns */
    size_t round;          /* from 1; 0 while an input is prepared */
    const char *input, *plugin;
} km_progress;

/* Any function may be NULL. None is called while a case is timed. */
typedef struct km_observer {
    void *context;
    void (*notice)(void *context, const char *sentence);
    void (*progress)(void *context, km_progress progress);
    void (*row)(void *context, const km_row *row);
} km_observer;

/* How a campaign stands to others. Zeroed, it starts afresh and measures all of its config. */
typedef struct km_manner {
    km_shard shard;
    bool resume, retry_failed;
    const char *from;       /* a run whose rows are carried over, but for those of `rerun` */
    km_strings rerun, only; /* globs of kernels; those that `only` leaves out wait for later */
    bool in_process;        /* no worker measures */
} km_manner;

/* What the folder had when the campaign started. */
typedef struct km_earlier {
    json_t *finished;   /* a set of km_case_key() */
    json_t *unfinished; /* maps such a key to its index in `rows` */
    KM_LIST(km_row) rows;
} km_earlier;

/* Starts zeroed, but for the first two. */
typedef struct km_campaign {
    km_observer observer;
    km_manner manner;

    km_arena arena;
    km_config config;
    km_catalog *catalogs; /* one an environment */
    km_plan plan;
    const char *split; /* the hash that a campaign's shards share */

    km_random random;
    km_progress progress;
    km_control control;
    json_t *said;          /* the set of warnings that are shown once */
    json_t *record;        /* run.json */
    json_t *input_records; /* its `inputs`, by what they name */
    json_t *contents;      /* the planned inputs seen with each content */
    double start_s, measuring_s;
    km_strings extra_columns;
    km_earlier earlier;
    km_journal journal;
    bool has_gaps;  /* some case will lack its outcome, even if nothing stops the campaign */
    bool started;   /* the folder can now be resumed */
    km_error fault; /* a write that failed, which stops the campaign */
} km_campaign;

/* Checks the config and finds its plugins. Nothing is measured or written. Gives KM_UNAVAILABLE if
 * the config is right but nothing can run here. */
km_status km_campaign_plan(km_campaign *campaign, const km_node *root, km_error *error);
/* Fails only if the campaign itself does: a failed case is a row. `folder` may be NULL. */
km_status km_campaign_run(km_campaign *campaign, const char *folder, km_error *error);
void km_campaign_free(km_campaign *campaign);

/* Makes sure that an input from a collection is at its path. A failure is KM_BAD_INPUT. */
km_status km_fetch_input(const km_planned_input *input, km_observer observer, km_error *error);
