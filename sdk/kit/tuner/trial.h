/* Decides which of two ways to do the same work is faster. Private to the kit. */
#pragma once

#include "support.h"

typedef struct km_rival {
    /* Gives the time of so many iterations. For a cold case it first empties the caches. */
    km_status (*time)(void *state, uint64_t iterations, double *ns, km_error *error);
    void *state;
    bool is_cold;
    bool has_device_clock;        /* which is steadier than the host's */
    uint64_t batch_iterations;    /* set by km_rival_warm_up() */
    uint64_t settling_iterations; /* likewise: untimed, to win back a cache from another's data */
} km_rival;

km_status km_rival_warm_up(km_rival *rival, km_error *error);
/* A near tie goes to `best`, so that it goes the same way in every run. */
km_status km_rival_beats(const km_rival *other, const km_rival *best, bool *wins, km_error *error);
