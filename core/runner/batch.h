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
    double samples, error_ratio, memory_bytes, flops, bytes, energy_j;
    double working_bytes;    /* 0 until it is set up in this campaign */
    double foreign_excess_s; /* the CPU time of other programs, beyond what is harmless */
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

/* Returns false if the input must wait for a batch of its own, which leaves it more scratch space.
 */
bool km_batch_add(km_input_batch *batch, const km_planned_input *input);
void km_batch_measure(km_input_batch *batch);
/* Hands over a row for each case that has an outcome, and frees the batch. */
void km_batch_finish(km_input_batch *batch);

/* Whether a case is to get another round, by what these two have last found: the first for all
 * cases of an input, the second after a round of one. */
bool km_is_due(const km_case_state *state);
void km_weigh_needs(km_prepared *prepared);
void km_weigh_need(km_case_state *state);

/* Adds the case's row to the folder, if it has an outcome. The `last` goes to the observer too. */
void km_case_save(km_campaign *campaign, const km_case_state *state, bool last);
void km_case_restore(km_arena *arena, km_case_state *state, const km_row *row);
/* The km_case_key() of a case with that id. */
const char *km_target_key(const km_campaign *campaign, km_arena *arena, const char *id,
                          const km_target *target);

/* One round of each of `cases`, which share their input, plugin and environment. */
void km_measure_round(km_input_batch *batch, km_case_state **cases, size_t count);
/* The start of a worker's request about an input. */
json_t *km_input_request(const km_campaign *campaign, const char *job,
                         const km_planned_input *input, size_t environment);

void km_campaign_notice(const km_campaign *campaign, const char *sentence);
void km_campaign_show(km_campaign *campaign, size_t round, const char *input, const char *plugin);
void km_campaign_notice_once(km_campaign *campaign, const char *key, const char *sentence);
/* A write that failed, like an interrupt, stops the campaign. */
void km_campaign_note(km_campaign *campaign, km_status status, const km_error *error);
bool km_campaign_stops(const km_campaign *campaign);
