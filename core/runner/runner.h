/* The parts that all steps of a running campaign work with. Each has its own state. */
#pragma once

#include "runner/observer.h"
#include "runner/recorder.h"
#include "runner/resume_state.h"

typedef struct km_runner {
    const km_plan *plan;
    km_notifier *notifier;
    km_recorder *recorder;
    const km_resume_state *earlier;
    bool in_process;
} km_runner;
