/* A round's figures from the slices of fine turns: a median polish (Tukey) of their logarithms. */
#include "stats/slices.h"

#include "stats/estimate.h"

#include <math.h>

enum { SWEEPS = 2 };

/* The median of the logarithms of a side's slices, less each cycle's level. */
static double side_effect(const double *times, const double *levels, size_t cycles, double *room)
{
    for (size_t cycle = 0; cycle < cycles; cycle++)
        room[cycle] = km_log_time(times[cycle]) - levels[cycle];
    return km_median(room, cycles);
}

const double *km_figures_of_slices(km_arena *arena, const double *const *times, size_t sides,
                                   size_t cycles)
{
    double *effects = KM_NEW(arena, double, sides), *levels = KM_NEW(arena, double, cycles),
           *room = KM_NEW(arena, double, KM_MAX(sides, cycles));
    for (int sweep = 0; sweep <= SWEEPS; sweep++) {
        for (size_t cycle = 0; sweep && cycle < cycles; cycle++) {
            for (size_t side = 0; side < sides; side++)
                room[side] = km_log_time(times[side][cycle]) - effects[side];
            levels[cycle] = km_median(room, sides);
        }
        for (size_t side = 0; side < sides; side++)
            effects[side] = side_effect(times[side], levels, cycles, room);
    }
    const double level = km_median(levels, cycles);
    for (size_t side = 0; side < sides; side++)
        effects[side] = exp(effects[side] + level);
    return effects;
}
