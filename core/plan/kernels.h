/* Finds the kernels that an item of `kernels` names. */
#pragma once

#include "plan/planning.h"

typedef struct km_match {
    size_t environment;
    const km_known_plugin *plugin;
    const km_kernel *kernel; /* a stand-in, if the plugin did not load */
    bool named;              /* the pattern spells out the plugin's name */
} km_match;

typedef KM_LIST(km_match) km_match_list;

/* True if the config names a kernel of the plugin, so that its devices must be looked for. */
bool km_config_wants(km_arena *arena, const km_config *config, const km_known_plugin *plugin);
/* Fails if nothing matches, or if no kernel that matches has one of the item's options. */
km_status km_match_kernels(const km_planning *planning, const km_node *item, km_match_list *matches,
                           km_error *error);
