/* Tells whoever runs a campaign how it goes. */
#pragma once

#include "base/index.h"
#include "model/row.h"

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
typedef struct km_notifier {
    km_observer observer;
    km_progress progress;
    km_arena arena;
    km_index said;
} km_notifier;

KM_PRINTF(2) void km_notify(const km_notifier *notifier, const char *format, ...);
/* Says nothing if `key` has come before. */
void km_notify_once(km_notifier *notifier, const char *key, const char *sentence);
void km_show_progress(km_notifier *notifier, size_t round, const char *input, const char *plugin);
