/* The tuner: the functions of an `auto` kernel, which sets up a few other kernels, times each
 * briefly, and runs the fastest.
 *
 * A candidate is written "KERNEL OPTION=VALUE ...". The winner's text is the case's `detail`, and
 * what later rounds replay. Options that it leaves out come from auto's own, or their defaults.
 * A winner that has tuned itself gives its choice as "OPTION=VALUE ...", and that joins its text.
 */
#pragma once

#include "support.h"

KM_BEGIN_C

enum { KM_MOST_CANDIDATES = 16, KM_CANDIDATE_BYTES = 96 };

typedef struct km_candidates {
    char texts[KM_MOST_CANDIDATES][KM_CANDIDATE_BYTES];
    int count;
} km_candidates;

/* Adds a candidate. Those beyond KM_MOST_CANDIDATES are dropped. */
KM_PRINTF(2) void km_propose(km_candidates *candidates, const char *format, ...);

/* The km_kernel.data of an `auto`. */
typedef struct km_tuner {
    const km_kernel *const *kernels; /* that a candidate may name */
    /* Calls km_propose() for each candidate that is worth a try on this case. */
    void (*propose)(const km_case *task, km_candidates *candidates);
} km_tuner;

km_status km_tuner_setup(const km_case *task, km_setup *setup, km_error *error);
km_status km_tuner_run(void *state, uint64_t iterations, km_timing *timing, km_error *error);
km_status km_tuner_verify(void *state, void *output, km_error *error);
void km_tuner_teardown(void *state);
km_status km_tuner_write(void *state, uint32_t vector, const void *bytes, km_error *error);
km_status km_tuner_evict(void *state, km_error *error);

/* Those of the tuner's first kernel, around the one that it chooses. */
extern const km_kernel *const km_tuner_wrappers[];

/* For the initializer of the km_kernel. */
#define KM_TUNER_FUNCTIONS                                                                         \
    .setup = km_tuner_setup, .run = km_tuner_run, .verify = km_tuner_verify,                       \
    .teardown = km_tuner_teardown, .write = km_tuner_write, .evict = km_tuner_evict,               \
    .wrappers = km_tuner_wrappers

KM_END_C
