/* What the folder had when the campaign started. */
#pragma once

#include "base/index.h"
#include "model/run.h"

/* Zeroed, it had nothing. Both sets go by km_case_key(). */
typedef struct km_resume_state {
    km_run run; /* after the start, only its record and the unfinished rows are of use */
    km_index finished;
    km_lookup unfinished; /* gives the row's place in the run */
} km_resume_state;
