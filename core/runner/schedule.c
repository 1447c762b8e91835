/* Decides which cases of a batch get another round, and in which order. */
#include "runner/batch.h"

#include "base/hash.h"
#include "stats/estimate.h"

#include <stdlib.h>

/* Half the width of an interval that needs no more rounds. */
static const double settled_half_width = 0.03;

/* Sorting by these keys shuffles the workers, keeps those that differ only in their environment
 * together, so that they meet the same disturbances, and shuffles the cases in each. */
struct turn {
    uint64_t keys[3];
    km_case_state *state;
};

typedef KM_LIST(struct turn) turn_list;

static bool is_wide(const km_case_state *state)
{
    return state->status == KM_OK && state->times_us.count &&
           km_half_width(km_trimmed_log_mean(state->times_us.items, state->times_us.count)) >
               settled_half_width;
}

bool km_is_due(const km_case_state *state)
{
    const double rounds = (double)state->times_us.count;
    if (state->status != KM_OK)
        return false;
    return rounds < km_least_rounds(state->target) ||
           (!state->target->effort.rounds && rounds < KM_MOST_AUTO_ROUNDS && *state->needs_more);
}

void km_weigh_need(km_case_state *state)
{
    *state->needs_more |= is_wide(state);
}

void km_weigh_needs(km_prepared *prepared)
{
    KM_EACH(state, prepared->cases)
        *state->needs_more = false;
    KM_EACH(state, prepared->cases)
        km_weigh_need(state);
}

static void add_turns(km_campaign *campaign, km_arena *arena, km_prepared *prepared,
                      turn_list *turns)
{
    const uint64_t seed = km_random_next(&campaign->random);
    km_weigh_needs(prepared);
    KM_EACH(state, prepared->cases) {
        if (!km_is_due(state))
            continue;
        const uint64_t plugin_key =
            km_random_at(seed, km_hash_text(state->target->plugin->name)).state;
        KM_APPEND(arena, *turns,
                  {{plugin_key, km_random_at(plugin_key, state->target->environment).state,
                    km_random_next(&campaign->random)},
                   state});
        campaign->progress.expected +=
            (double)state->times_us.count >= km_least_rounds(state->target);
    }
}

static int compare_turns(const void *left, const void *right)
{
    const struct turn *a = left, *b = right;
    return memcmp(a->keys, b->keys, sizeof a->keys);
}

static void take_turns(km_input_batch *batch, km_arena *arena, turn_list turns)
{
    km_case_state **cases = KM_NEW(arena, km_case_state *, turns.count);
    for (size_t first = 0, last = 0; first < turns.count && !km_campaign_stops(batch->campaign);
         first = last) {
        for (; last < turns.count && turns.items[last].keys[1] == turns.items[first].keys[1];
             last++)
            cases[last] = turns.items[last].state;
        km_control_sample(&batch->campaign->control);
        km_measure_round(batch, cases + first, last - first);
    }
}

void km_batch_measure(km_input_batch *batch)
{
    for (bool busy = true; busy && !km_campaign_stops(batch->campaign);) {
        km_arena arena = {0};
        turn_list turns = {0};
        KM_EACH(prepared, batch->inputs)
            add_turns(batch->campaign, &arena, *prepared, &turns);
        KM_SORT(turns, compare_turns);
        take_turns(batch, &arena, turns);
        busy = turns.count > 0;
        km_arena_free(&arena);
    }
}
