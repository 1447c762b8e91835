/* Turns a case into its row, and an unfinished row back into a case. */
#pragma once

#include "model/record.h"
#include "runner/cases.h"

/* True once the case has failed or has a round. */
bool km_has_outcome(const km_case_state *state);
km_row km_row_of_case(km_arena *arena, const km_case_state *state, const km_run_record *record,
                      km_strings extra_columns);
/* The row must outlive the case. */
void km_case_restore(km_arena *arena, km_case_state *state, const km_row *row);
