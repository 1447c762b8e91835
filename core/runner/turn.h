/* One round of one case: what its worker is asked, and what the case keeps of the answers. */
#pragma once

#include "runner/cases.h"
#include "runner/runner.h"
#include "runner/worker_handle.h"

/* Starts zeroed, but for the first three and the two flags after them. */
typedef struct km_turn {
    const km_runner *runner;
    km_worker_handle *worker;
    km_case_state *state;
    bool unrecorded; /* it only tries the case out */
    bool doubted;    /* the case has just been wrong, so many outputs are judged */
    km_arena scratch;
    km_status status; /* of the last request */
    km_error error;
    km_reply reply; /* to the last request */
    const km_setup_result *setup;
    bool replayed;
    bool fine; /* it took fine turns, which gave these two */
    double time_us, wall_us;
    double exchange_us; /* between the CPUs, just before its worker started; or 0 */
} km_turn;

/* A request that names the case's plugin, kernel and device. */
km_request km_turn_request(km_turn *turn, km_job_kind job);
/* Each keeps its outcome in the turn, and returns true if that is KM_OK. */
bool km_turn_ask(km_turn *turn, km_request request);
bool km_turn_set_up(km_turn *turn);
/* KM_MEASURE_JOB or KM_BEGIN_JOB. `siblings` other workers of ours are on its device. */
bool km_turn_measure(km_turn *turn, km_job_kind job, size_t siblings);

/* Adds the round or the failure to the case, which lives in the arena, and to the folder. */
void km_turn_record(km_turn *turn, km_arena *arena);
/* Adds the case's row to the folder, if it has an outcome. The `last` goes to the observer too. */
void km_save_case(const km_runner *runner, const km_case_state *state, bool last);
