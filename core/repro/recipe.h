/* Turns what a result folder recorded back into pieces of a config. */
#pragma once

#include "compare/compare.h"

/* The entry of run.json's `inputs` for a row, or NULL. */
const json_t *km_input_record(const km_run *run, const km_row *row);
const json_t *km_plugin_record(km_side side, const char *name);
/* The entry of the plugin's `devices` that a row ran on, or NULL. */
const json_t *km_device_record(km_side side, const km_row *row, size_t *index);

/* An experiment of the one case, without `inputs`, `devices` and `rounds`. */
json_t *km_case_recipe(const km_run *run, const km_row *row);
/* A variable that the side's config set and whose value was hidden, or NULL. */
const char *km_hidden_variable(km_side side);
/* An `env` map: the side's recorded variables, and null for those that only `others` has. A
 * variable whose value was hidden is left out. */
json_t *km_variables_recipe(km_side side, const json_t *others);
