/* One of the tuner's candidates, set up from its text. Private to the kit. */
#pragma once

#include "tuner.h"
#include "tuner/trial.h"

/* The state of an `auto` kernel is the candidate that won. */
typedef struct km_tuner_candidate {
    const km_kernel *kernel;
    char text[KM_CANDIDATE_BYTES];
    km_case task;
    km_setup setup;
    uint64_t setup_ns;
    km_rival rival;
    km_pool transpose; /* of the winner: the copy that all candidates were set up on */

    /* What `task` points to. */
    char words[KM_CANDIDATE_BYTES]; /* `text`, with a NUL after each name and value */
    km_setting *settings;
    const km_setting **setting_list;
} km_tuner_candidate;

/* Sets up the kernel that `text` names, for auto's case `task`. Whether or not that succeeds, pass
 * the candidate to km_tuner_teardown(). */
km_status km_tuner_set_up_candidate(const km_case *task, const char *text,
                                    km_tuner_candidate **candidate, km_error *error);
