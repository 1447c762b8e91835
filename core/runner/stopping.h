/* The stopping rule of a run with several environments: cases get more rounds until their verdicts
 * are decided. docs/verdicts.md says why it stays valid although it looks again and again. */
#pragma once

#include "runner/cases.h"

enum { KM_MOST_GATE_ROUNDS = 200 };

/* Marks the cases whose rounds are left to this rule. Returns the seconds that they may take. */
double km_start_stopping_rule(km_open_inputs inputs);
/* Judges the rounds so far, and gives the undecided cases half as many again, those that look
 * slower first. Call it when no case
 * is due. Returns false once all are decided or have their most rounds. */
bool km_extend_undecided(km_open_inputs inputs);
/* The budget is spent, so the marked cases are finished with the rounds that they have. */
void km_end_stopping_rule(km_open_inputs inputs);
