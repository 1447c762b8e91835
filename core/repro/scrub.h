/* Takes what is private out of what goes to a stranger. */
#pragma once

#include "base/json.h"
#include "base/mapping.h"

#include <stdbool.h>

/* Home folders become "~", and a URL loses its password. */
const char *km_scrub_text(km_arena *arena, const char *text);
/* A copy with every key and string scrubbed. */
json_t *km_scrub_json(const json_t *json);
bool km_mentions_home(km_mapping file);
