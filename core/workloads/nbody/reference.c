/* One step of the bodies in long double, and how far from it rounding can take a kernel. */
#include "workloads/nbody/nbody.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <kmeter/random.h>
#include <stdlib.h>

/* Roundings in one term. The squared distance has 6, which its power of 3/2 makes 9. An inverse
 * root may have 8, which cubing makes 24. The products and the last difference add 5. */
enum { TERM_ROUNDINGS = 38, PUSH_ROUNDINGS = 8, MOVE_ROUNDINGS = 3, TARGETS_A_TASK = 16 };

km_body_state km_body_at(int64_t index)
{
    km_random random = km_random_at('n', (uint64_t)index);
    km_body_state body = {.charge = (float)km_random_signed(&random)};
    body.charge_per_mass = (float)(body.charge / (1 + km_random_unit(&random)));
    for (int axis = 0; axis < 3; axis++) {
        body.place[axis] = (float)(2 * km_random_unit(&random) - 1);
        body.velocity[axis] = (float)(2 * km_random_unit(&random) - 1);
    }
    return body;
}

struct summing {
    const km_nbody *system;
    int64_t classes;
    float (*sources)[4];
    km_body_field *whole, *by_class;
};

struct sum {
    long double x, y, z;
    double magnitudes;
};

static struct sum sum_class(const struct summing *summing, const float target[4], int64_t class)
{
    struct sum sum = {0};
    for (int64_t j = class; j < summing->system->bodies; j += summing->classes) {
        const float *source = summing->sources[j];
        const long double x = (long double)target[0] - source[0],
                          y = (long double)target[1] - source[1],
                          z = (long double)target[2] - source[2];
        const long double square = x * x + y * y + z * z,
                          softened = square + summing->system->softening;
        const long double weight = source[3] / (softened * sqrtl(softened));
        sum = (struct sum){sum.x + weight * x, sum.y + weight * y, sum.z + weight * z,
                           sum.magnitudes + fabs((double)weight) * sqrt((double)square)};
    }
    return sum;
}

static km_body_field rounded(struct sum sum)
{
    return (km_body_field){{(double)sum.x, (double)sum.y, (double)sum.z}, sum.magnitudes};
}

static void sum_fields(void *context, int64_t begin, int64_t end)
{
    const struct summing *summing = context;
    for (int64_t i = begin; i < end; i++) {
        struct sum all = {0};
        for (int64_t class = 0; class < summing->classes; class ++) {
            const struct sum part = sum_class(summing, summing->sources[i], class);
            all = (struct sum){all.x + part.x, all.y + part.y, all.z + part.z,
                               all.magnitudes + part.magnitudes};
            if (summing->by_class)
                summing->by_class[class * summing->system->bodies + i] = rounded(part);
        }
        summing->whole[i] = rounded(all);
    }
}

km_status km_nbody_fields(const km_nbody *system, int64_t classes, km_body_field *whole,
                          km_body_field *by_class, km_error *error)
{
    struct summing summing = {system, classes,
                              km_alloc_array((uint64_t)system->bodies, sizeof(float[4])), whole,
                              by_class};
    if (!summing.sources)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "no memory for the bodies");
    for (int64_t j = 0; j < system->bodies; j++) {
        const km_body_state body = km_body_at(j);
        for (int axis = 0; axis < 4; axis++)
            summing.sources[j][axis] = (float)(axis < 3 ? body.place[axis] : body.charge);
    }
    km_parallel_for(system->bodies, TARGETS_A_TASK, sum_fields, &summing);
    free(summing.sources);
    return KM_OK;
}

/* The reference has its own roundings in long double, and is stored as a double. */
void km_nbody_expect(const km_nbody *system, const km_precision *precision, km_body_state body,
                     km_body_field field, int64_t terms, km_expected expected[8])
{
    const double u = precision->roundoff, reach = system->step * fabs(body.charge_per_mass);
    const double field_bound =
        field.magnitudes *
        expm1((double)(terms + TERM_ROUNDINGS) * (log1p(u) + (double)LDBL_EPSILON) + DBL_EPSILON);
    for (int axis = 0; axis < 3; axis++) {
        const int next = (axis + 1) % 3, last = (axis + 2) % 3;
        const long double ahead = (long double)body.velocity[next] * system->field[last],
                          behind = (long double)body.velocity[last] * system->field[next];
        const double velocity =
            (double)(body.velocity[axis] + (long double)system->step * body.charge_per_mass *
                                               (field.along[axis] + ahead - behind));
        const double pushes =
            fabs(field.along[axis]) + field_bound + (double)(fabsl(ahead) + fabsl(behind));
        const double bound =
            reach * field_bound + PUSH_ROUNDINGS * u * (fabs(body.velocity[axis]) + reach * pushes);
        expected[4 + axis] = (km_expected){velocity, bound};
        expected[axis] =
            (km_expected){body.place[axis] + system->step * velocity,
                          system->step * bound + MOVE_ROUNDINGS * u *
                                                     (fabs(body.place[axis]) +
                                                      system->step * (fabs(velocity) + bound))};
    }
    expected[3] = (km_expected){body.charge, 0};
    expected[7] = (km_expected){body.charge_per_mass, 0};
}
