/* Records a campaign: keeps its run.json up to date, and adds to its folder. A write that fails
 * stops the campaign, as an interrupt does. */
#pragma once

#include "machine/control.h"
#include "results/journal.h"
#include "runner/input_log.h"

typedef struct km_recorder {
    km_arena arena;
    km_run_record record;
    km_input_log inputs;
    km_dictionary
        *as_loaded; /* for each environment, the builds by the paths that the loader took */
    km_strings extra_columns;
    km_journal journal; /* without a folder, nothing is written */
    km_control control;
    km_seconds seconds;
    double start_s;
    bool has_gaps;        /* some case will lack its outcome, even if nothing stops the campaign */
    km_error write_error; /* the first */
} km_recorder;

/* Describes the run. The recorder must stay where it is. */
void km_recorder_start(km_recorder *recorder, const km_plan *plan);
/* Goes on from an earlier run, which must outlive the recorder. With `resumed` it is the same run,
 * and keeps its date and the time that it has taken. */
void km_recorder_inherit(km_recorder *recorder, const km_run *earlier, bool resumed);
void km_recorder_free(km_recorder *recorder);

/* Stops the campaign, and returns false, if one of them is another build than it was before. */
bool km_record_libraries(km_recorder *recorder, const km_target *target, km_dictionary libraries,
                         km_dictionary as_loaded);
void km_record_samples(km_recorder *recorder, const km_round_samples *round);
void km_record_row(km_recorder *recorder, const km_row *row);
/* Writes run.json as it is now, and moves the pending rows to results.csv if that is cheap. */
void km_recorder_save(km_recorder *recorder);
/* The same for the last time. Returns any write's failure. */
km_status km_recorder_finish(km_recorder *recorder, km_error *error);

void km_stop_on_write_error(km_recorder *recorder, km_status status, const km_error *error);
bool km_must_stop(const km_recorder *recorder);
