/* The readings of a round. */
#include "model/round.h"

#include "base/text.h"

#include <math.h>

double km_reading_of(km_readings readings, const char *column)
{
    KM_EACH(reading, readings)
        if (km_equal(reading->column, column))
            return reading->value;
    return NAN;
}

void km_set_reading(km_arena *arena, km_readings *readings, const char *column, double value)
{
    KM_EACH(reading, *readings)
        if (km_equal(reading->column, column)) {
            reading->value = value;
            return;
        }
    KM_APPEND(arena, *readings, {km_copy(arena, column), value});
}
