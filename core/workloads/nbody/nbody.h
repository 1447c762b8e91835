/* What the files of the nbody workload share. */
#pragma once

#include <kmeter/checking.h>
#include <kmeter/nbody.h>

#include <stdbool.h>

/* The numbers of a body in the input vector. All are exact in f32. */
typedef struct km_body_state {
    double place[3], charge, velocity[3], charge_per_mass;
} km_body_state;

km_body_state km_body_at(int64_t index);

/* The electric field at a body, and the sum of the magnitudes of its terms. */
typedef struct km_body_field {
    double along[3], magnitudes;
} km_body_field;

/* Fills `whole` with each body's field. Body j is of class j % classes, and `by_class` gets the
 * fields that each class gives by itself, one class after the other; it may be NULL. */
km_status km_nbody_fields(const km_nbody *system, int64_t classes, km_body_field *whole,
                          km_body_field *by_class, km_error *error);

/* The eight numbers of a body after the step, under a field of so many terms. */
void km_nbody_expect(const km_nbody *system, const km_precision *precision, km_body_state body,
                     km_body_field field, int64_t terms, km_expected expected[8]);
