/* A batch: a few prepared inputs, whose cases take their rounds in turn. */
#pragma once

#include "runner/campaign.h"

typedef struct km_prepared km_prepared;

typedef struct km_case_state {
    const km_target *target;
    const km_prepared *prepared;
    const char *id;
    km_status status;
    const char *reason;
    km_numbers times_us, walls_us, setups_ms; /* one a round */
    double samples, error_ratio, memory_bytes, flops, bytes;
    const char *detail;
    bool tuned;
    km_strings flags;
    /* Shared by the case's states in all environments, which get the same rounds. */
    bool *needs_more;
} km_case_state;

struct km_prepared {
    const km_planned_input *input;
    int store;     /* a descriptor, or -1 */
    json_t *reply; /* of the worker that prepared it; NULL if that died */
    KM_LIST(km_case_state) cases;
};

typedef struct km_input_batch {
    km_campaign *campaign;
    km_arena arena;
    KM_LIST(km_prepared *) inputs;
    double store_bytes;
} km_input_batch;

void km_batch_add(km_input_batch *batch, const km_planned_input *input);
void km_batch_measure(km_input_batch *batch);
/* Hands over a row for each case that has an outcome, and frees the batch. */
void km_batch_finish(km_input_batch *batch);

/* One round of each of `cases`, which share their input, plugin and environment. */
void km_measure_round(km_input_batch *batch, km_case_state **cases, size_t count);
/* The start of a worker's request about an input. */
json_t *km_input_request(const km_campaign *campaign, const char *job,
                         const km_planned_input *input, size_t environment);

void km_campaign_notice(const km_campaign *campaign, const char *sentence);
void km_campaign_show(km_campaign *campaign, size_t round, const char *input, const char *plugin);
void km_campaign_log(km_campaign *campaign, const char *heading, const char *printed);
