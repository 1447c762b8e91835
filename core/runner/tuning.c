/* The choices of a kernel that tunes itself. Tuning is noise too, so where it is cheap the first
 * rounds each tune afresh, which shows how far its choices spread. */
#include "runner/tuning.h"

#include "base/text.h"
#include "stats/tuning.h"

/* Tuning is cheap if its set-up takes at most this many times `max_time`. */
static const double cheap_tuning = 2;

const char *km_choice_to_replay(const km_case_state *state)
{
    if (!state->tuned || !state->setups_ms.count)
        return NULL;
    const bool cheap =
        1e-3 * state->setups_ms.items[0] <= cheap_tuning * state->target->sampling.max_time_s;
    const bool enough_rounds = km_least_rounds(state->target) >= KM_TUNINGS_FOR_SPREAD;
    const bool afresh = cheap && enough_rounds && state->setups_ms.count == state->times_us.count &&
                        state->times_us.count < KM_TUNINGS_FOR_SPREAD;
    return afresh ? NULL : state->detail;
}

/* Of equally frequent ones, the first. */
static size_t most_frequent(km_numbers choices)
{
    size_t best = 0, best_count = 0;
    KM_EACH(choice, choices) {
        size_t count = 0;
        KM_EACH(other, choices)
            count += *other == *choice;
        if (count > best_count) {
            best = (size_t)*choice;
            best_count = count;
        }
    }
    return best;
}

void km_note_choice(km_arena *arena, km_case_state *state, const char *detail)
{
    km_add_once(arena, &state->choice_names, detail);
    KM_EACH(name, state->choice_names)
        if (km_equal(*name, detail))
            KM_APPEND(arena, state->choices, (double)(name - state->choice_names.items + 1));
    state->detail = state->choice_names.items[most_frequent(state->choices) - 1];
}

/* A row names only its most frequent choice, so the others get names that no kernel gives. A row of
 * release 1.0.0 lists no choices, and has replayed its first. */
void km_restore_choices(km_arena *arena, km_case_state *state, const km_row *row)
{
    const km_numbers listed = km_numbers_parse(arena, row->round_choices);
    const size_t usual = most_frequent(listed);
    state->tuned = listed.count || (state->setups_ms.count == 1 && *row->detail);
    for (size_t round = 0; state->tuned && round < state->times_us.count; round++) {
        const bool other = round < listed.count && (size_t)listed.items[round] != usual;
        km_note_choice(arena, state,
                       other ? km_format(arena, "\n%g", listed.items[round]) : row->detail);
    }
}
