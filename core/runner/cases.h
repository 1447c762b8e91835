/* The cases of an input while they are measured. */
#pragma once

#include "model/row.h"
#include "os/memory.h"
#include "plan/plan.h"
#include "protocol/protocol.h"

/* One case in one environment. */
typedef struct km_case_state {
    const km_target *target;
    const struct km_open_input *input;
    const char *id;
    km_status status;
    const char *reason;
    km_numbers times_us, walls_us; /* one a round */
    km_numbers bests,
        controls_us;         /* the same; a best is the fastest sample over the round's time */
    km_numbers setups_ms;    /* one a round that replays no choice */
    km_numbers exchanges_us; /* one a round on a CPU, unless it could not be timed */
    /* The parts of the set-up as shares of it, summed over `setups_ms`. */
    double upload_shares, tune_shares;
    size_t fine_rounds;
    double samples, error_ratio, memory_bytes, flops, bytes;
    km_readings readings;
    double passes;           /* of an iteration through its `working_bytes` */
    double working_bytes;    /* 0 until it is set up in this campaign */
    double foreign_excess_s; /* the CPU time of other programs, beyond what is harmless */
    const char *detail;
    bool tuned;
    km_numbers choices; /* of a tuned kernel: each round's, as its place in `choice_names` from 1 */
    km_strings choice_names;
    km_strings flags;
    bool needs_more; /* rounds than the least; see km_decide_more_rounds() */
    bool isolated;   /* it has been near a failure, and shares no worker with another kernel */
    bool apart;      /* it cannot be alive beside its rivals, so it takes no fine turns */
    /* Set by the stopping rule, for the cases that a verdict waits for. */
    size_t rounds_wanted;
    bool undecided;
} km_case_state;

typedef KM_LIST(km_case_state *) km_case_list;

/* An input that a worker has prepared, or failed to. */
typedef struct km_open_input {
    const km_planned_input *planned;
    km_handle store;            /* or KM_NO_HANDLE */
    km_prepared_input prepared; /* zeroed if the worker died */
    KM_LIST(km_case_state) cases;
} km_open_input;

typedef KM_LIST(km_open_input *) km_open_inputs;
