/* The speed-ups that a run claims, and whether another run bears them out. */
#pragma once

#include "compare/compare.h"

/* A kernel's mean against the baseline kernel, or against itself in the first environment. */
typedef struct km_claim {
    const char *key; /* the same on another machine */
    const char *label, *against;
    const km_group *group;
} km_claim;

/* Starts zeroed, but for the first two. */
typedef struct km_claims {
    const char *baseline; /* a glob of kernels, or NULL for the first */
    double threshold;
    km_comparison by_kernel, by_environment, by_reorder;
    KM_LIST(km_claim) list;
} km_claims;

/* Fails if a baseline was named and there is nothing to hold against it. */
km_status km_find_claims(km_claims *claims, const km_run *run, km_error *error);
void km_claims_free(km_claims *claims);

/* KM_FASTER or KM_SLOWER if the claim is one of a difference. */
km_verdict km_direction_of(const km_claim *claim, double threshold);
/* "2.10x (1.95x to 2.26x)" */
const char *km_speed_up_text(km_arena *arena, const km_claim *claim);
/* What a row shares with the same kernel's on another machine, along with those further axes. */
const char *km_portable_key(km_arena *arena, const km_row *row, km_axes axes);
