/* The store of a prepared input: named arrays in the file that the runner shares. */
#pragma once

#include "base/hash.h"
#include "base/mapping.h"
#include "protocol/protocol.h"

#include <kmeter/workload.h>

struct km_mapped_array {
    const char *name;
    const char *bytes;
    uint64_t length;
    bool resident;
};

typedef struct km_file_store {
    km_store store;
    km_arena *arena;
    KM_LIST(struct km_mapped_array) arrays;
    /* The rest is for preparing. */
    km_handle file;
    km_hasher *hasher; /* once the workload identifies its input */
    km_prepared_input *prepared;
} km_file_store;

/* Runs a workload's prepare(), and describes what it stored in `prepared`, which starts zeroed. */
km_status km_store_prepare(km_arena *arena, const km_workload *workload, const km_input *input,
                           const char *reorder, km_handle file, km_prepared_input *prepared,
                           km_error *error);
/* Maps those arrays for the rest of the process. */
km_status km_store_open(km_file_store *store, km_arena *arena, km_handle file,
                        km_stored_arrays arrays, km_error *error);
