/* Matrices named on the command line. */
#pragma once

#include "cli/command.h"
#include "plan/plan.h"
#include "sources/matrix.h"

km_status km_find_matrices(km_arena *arena, km_strings words, km_planned_inputs *inputs,
                           km_error *error);
/* Prints any warning. The caller frees `matrix`, also after a failure. */
km_status km_load_matrix(const km_planned_input *input, km_matrix *matrix, km_error *error);
