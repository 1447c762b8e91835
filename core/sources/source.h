/* A source gives a kind of input to any workload that names it in km_workload.source. */
#pragma once

#include "base/stream.h"
#include "sources/collection.h"
#include "sources/reorder.h"

#include <kmeter/workload.h>

typedef km_status (*km_prepare_fn)(const km_input *input, km_store *store, km_error *error);

/* What a source is told of one input, and finds out, beyond what a workload's prepare() sees. */
typedef struct km_source_job {
    km_arena *arena;
    km_prepare_fn prepare;           /* the workload's */
    const km_reordering *reordering; /* or NULL */
    const char *imaginary_hash;      /* set by the source, for a complex file */
} km_source_job;

typedef struct km_source {
    const char *name;
    /* What it adds to a workload's descriptor. Only the lists and `size_column` are set. */
    km_workload (*describe)(km_arena *arena);
    const km_collection *collection; /* or NULL */
    /* A guess at the bytes of an iteration, the same on every machine. `file_bytes` is 0 without a
     * file. */
    double (*estimate_bytes)(const km_input *input, uint64_t file_bytes);
    /* Reads or generates the input, and calls the workload's `prepare` with it. */
    km_status (*prepare)(const km_input *input, km_source_job *job, km_store *store,
                         km_error *error);
    /* Suffixes that its files may have, but others too. KM_BAD_INPUT from `check_file` tells. */
    km_strings (*possible_suffixes)(void);
    km_status (*check_file)(const char *path, km_error *error);
    km_start_check_fn check_start;           /* of a stream */
    const km_reordering *const *reorderings; /* ends in NULL; or NULL */
} km_source;
