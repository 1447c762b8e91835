/* The config that a command's arguments make. */
#pragma once

#include "cli/command.h"
#include "config/node.h"

/* From [CONFIG] [INPUT...], --kernel and --set. Inputs after a config replace its own. */
km_status km_config_from_arguments(km_arguments *arguments, const km_node **root, km_error *error);
