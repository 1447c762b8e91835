/* Changes a config's tree from the command line. */
#pragma once

#include "config/yaml.h"

/* Applies KEY=VALUE, where KEY may be a path with dots and VALUE is YAML. */
km_status km_node_override(km_arena *arena, const km_node **root, const char *assignment,
                           km_error *error);
/* A copy of `root` in which `key` has `value`, in all experiments too. */
const km_node *km_node_replace(km_arena *arena, const km_node *root, const km_node *key,
                               const km_node *value);
