/* Runs a campaign: from a config's tree to rows. */
#pragma once

#include "machine/control.h"
#include "plan/plan.h"
#include "results/run.h"
#include <kmeter/random.h>

enum { KM_LEAST_AUTO_ROUNDS = 5, KM_MOST_AUTO_ROUNDS = 20 };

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

/* Starts zeroed, but for the observer. */
typedef struct km_campaign {
    km_observer observer;
    km_arena arena;
    km_config config;
    km_catalog *catalogs; /* one an environment */
    km_plan plan;

    km_random random;
    km_progress progress;
    km_control control;
    size_t warned;
    json_t *record;   /* run.json */
    json_t *contents; /* the planned inputs seen with each content */
    km_strings extra_columns;
    km_run_writer writer; /* zeroed if there is no folder */
} km_campaign;

/* Checks the config and finds its plugins. Nothing is measured or written. */
km_status km_campaign_plan(km_campaign *campaign, const km_node *root, km_error *error);
/* Fails only if the campaign itself does: a failed case is a row. `folder` may be NULL. */
km_status km_campaign_run(km_campaign *campaign, const char *folder, km_error *error);
void km_campaign_free(km_campaign *campaign);

/* Makes sure that an input from a collection is at its path. A failure is KM_BAD_INPUT. */
km_status km_fetch_input(const km_planned_input *input, km_observer observer, km_error *error);

/* The rounds that a case gets if all goes well. */
double km_least_rounds(const km_target *target);
