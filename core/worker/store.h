/* The store of a prepared input: named arrays in the file that the runner shares. */
#pragma once

#include "base/hash.h"
#include "base/json.h"
#include "base/mapping.h"

#include <kmeter/workload.h>
#include <stdbool.h>

struct km_stored_array {
    const char *name;
    const char *bytes;
    uint64_t offset, length;
    bool resident;
};

typedef struct km_file_store {
    km_store store;
    km_arena *arena;
    KM_LIST(struct km_stored_array) arrays;
    uint64_t end;
    km_hasher *hasher; /* once the workload identifies its input */
    json_t *reply;
} km_file_store;

/* Runs a workload's prepare(), and describes what it stored in `reply`. */
km_status km_store_prepare(km_arena *arena, const km_workload *workload, const km_input *input,
                           json_t *reply, km_error *error);
/* Maps the `arrays` of such a reply for the rest of the process. */
km_status km_store_open(km_file_store *store, km_arena *arena, int descriptor, const json_t *arrays,
                        km_error *error);
