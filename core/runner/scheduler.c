/* Decides which cases get another round, and in which order. */
#include "runner/scheduler.h"

#include "base/hash.h"
#include "base/index.h"
#include "stats/estimate.h"

/* Half the width of an interval that needs no more rounds. */
static const double settled_half_width = 0.03;

bool km_has_wide_interval(const km_case_state *state)
{
    return state->status == KM_OK && state->times_us.count &&
           km_half_width(km_trimmed_log_mean(state->times_us.items, state->times_us.count)) >
               settled_half_width;
}

void km_decide_more_rounds(km_open_input *input)
{
    km_arena scratch = {0};
    km_index wide = {0};
    KM_EACH(state, input->cases)
        if (km_has_wide_interval(state))
            (void)km_index_add(&scratch, &wide, state->id);
    KM_EACH(state, input->cases)
        state->needs_more = km_index_has(&wide, state->id);
    km_arena_free(&scratch);
}

bool km_is_due(const km_case_state *state)
{
    const double rounds = (double)state->times_us.count;
    const bool automatic = !state->target->sampling.rounds;
    return state->status == KM_OK &&
           (rounds < km_least_rounds(state->target) ||
            (automatic && rounds < KM_MOST_AUTO_ROUNDS && state->needs_more));
}

/* Sorting by these random keys gives the order. */
struct turn {
    struct {
        uint64_t input_and_plugin, environment, own;
    } keys;
    km_case_state *state;
};

typedef KM_LIST(struct turn) turn_list;

static void add_turns(km_arena *arena, km_open_input *input, km_random *random, turn_list *turns)
{
    const uint64_t seed = km_random_next(random);
    km_decide_more_rounds(input);
    KM_EACH(state, input->cases) {
        if (!km_is_due(state))
            continue;
        const uint64_t key = km_random_at(seed, km_hash_text(state->target->at.plugin)).state;
        KM_APPEND(
            arena, *turns,
            {{key, km_random_at(key, state->target->environment).state, km_random_next(random)},
             state});
    }
}

static int compare_turns(const void *left, const void *right)
{
    const struct turn *a = left, *b = right;
    return memcmp(&a->keys, &b->keys, sizeof a->keys);
}

km_schedule km_schedule_round(km_arena *arena, km_open_inputs inputs, km_random *random)
{
    turn_list turns = {0};
    km_schedule schedule = {0};
    KM_EACH(input, inputs)
        add_turns(arena, *input, random, &turns);
    KM_SORT(turns, compare_turns);
    KM_EACH(turn, turns) {
        if (turn == turns.items || turn->keys.environment != turn[-1].keys.environment)
            (void)KM_PUSH(arena, schedule);
        KM_APPEND(arena, schedule.items[schedule.count - 1], turn->state);
    }
    return schedule;
}
