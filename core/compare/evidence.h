/* Turns pairs of rows into the contrasts that the statistics judge. */
#pragma once

#include "compare/compare.h"
#include "stats/contrast.h"

/* One contrast for each pair, of their times or their set-up times, and room for the groups. Marks
 * each pair with what has widened its interval. */
km_contrasts km_contrasts_of(km_arena *arena, const km_comparison *comparison, km_pair_list pairs,
                             bool setup);
