/* The config that a command's arguments make. */
#pragma once

#include "base/node.h"
#include "cli/command.h"

/* From [CONFIG] [INPUT...], --kernel and --set. Inputs after a config replace its own. */
km_status km_config_from_arguments(km_arguments *arguments, const km_node **root, km_error *error);
/* Each of those two flags alone. */
const km_node *km_config_apply_kernels(km_arguments *arguments, const km_node *root);
km_status km_config_apply_sets(km_arguments *arguments, const km_node **root, km_error *error);
/* Downloads the inputs of that config that come from a collection, and says which fail. */
km_status km_fetch_inputs(km_arguments *arguments, size_t *wanted, size_t *failed, km_error *error);
