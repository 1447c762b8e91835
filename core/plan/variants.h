/* Expands lists of values for options into their combinations. Generators' keys and workloads'
 * parameters are options too. */
#pragma once

#include "base/node.h"
#include "loader/options.h"

enum { KM_MOST_VARIANTS = 50000 };

typedef struct km_variant {
    km_settings settings; /* one for each option */
    km_settings chosen;   /* those that the config set or swept */
} km_variant;

typedef KM_LIST(km_variant) km_variants;

/* Every combination of the values in the map `given`, whose other keys it ignores. */
km_status km_expand_options(km_arena *arena, km_options options, const km_node *given,
                            km_variants *variants, km_error *error);
/* Those of `settings` that are not at their defaults. Ids rest on these alone, so that an option
 * that is added later changes none. */
km_settings km_changed_settings(km_arena *arena, km_options options, km_settings settings);
/* "name=value" for each, joined by `separator`. */
const char *km_settings_text(km_arena *arena, km_settings settings, bool sorted,
                             const char *separator);
