/* Takes what is private out of what goes to a stranger. */
#pragma once

#include "base/mapping.h"

#include <stdbool.h>

/* Home folders become "~", and a URL loses its password. */
const char *km_scrub_text(km_arena *arena, const char *text);

bool km_mentions_home(km_mapping file);
