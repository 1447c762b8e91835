/* Reads a config's tree into records, and checks what can be checked without the plugins. */
#pragma once

#include "config/experiment.h"

/* Each of `meters` is a key that switches that meter on. */
km_status km_config_build(km_arena *arena, const km_node *root, km_strings meters,
                          km_config *config, km_error *error);
/* The names of the keys. */
km_strings km_config_keys(km_arena *arena, km_strings meters);
