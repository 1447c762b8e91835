/* A round's figures from the slices of fine turns. */
#pragma once

#include "base/memory.h"

/* `times[side][cycle]` is the time of one slice. Gives a time for each side. What all sides of a
 * cycle share is taken out first, so the ratio of two sides' figures is the median of their slices'
 * ratios (exactly, if there are just two). */
const double *km_figures_of_slices(km_arena *arena, const double *const *times, size_t sides,
                                   size_t cycles);
