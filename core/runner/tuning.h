/* Which choice a kernel that tunes itself has made in each round, and when it is to replay one. */
#pragma once

#include "runner/cases.h"

/* The choice that the case's next set-up is to replay, or NULL to let it tune afresh. */
const char *km_choice_to_replay(const km_case_state *state);
/* Notes a round's choice, and makes the most frequent one the case's `detail`. */
void km_note_choice(km_arena *arena, km_case_state *state, const char *detail);
/* Takes up the choices of an unfinished row. */
void km_restore_choices(km_arena *arena, km_case_state *state, const km_row *row);
