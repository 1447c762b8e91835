/* Starts a campaign's folder: afresh, where an earlier run stopped, or from another run's rows. */
#pragma once

#include "runner/observer.h"
#include "runner/options.h"
#include "runner/recorder.h"
#include "runner/resume_state.h"

/* Starts zeroed, but for the first five. The caller frees earlier.run, after the recorder. */
typedef struct km_resumer {
    km_arena *arena; /* the plan's */
    const km_run_options *options;
    km_plan *plan;
    km_notifier *notifier;
    km_recorder *recorder;
    km_resume_state earlier;
} km_resumer;

/* Locks the folder, reads any earlier run, and takes what is measured out of the plan. */
km_status km_open_folder(km_resumer *resumer, const char *folder, km_error *error);
/* Then writes the record and the rows that stay. */
km_status km_start_folder(km_resumer *resumer, km_error *error);
