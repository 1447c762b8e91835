/* nbody: a plain loop, and one in which each lane of a few vectors is a target. */
#include "vector.h"

#include <kmeter/nbody.h>
#include <tgmath.h>

enum { IN_FLIGHT = 2, BLOCK = IN_FLIGHT * PART_LANES };

static void push(const km_cpu_task *task, int64_t body, const real field[3])
{
    const km_nbody *system = task->request->problem->data;
    const real *place = (const real *)task->input + 4 * body,
               *velocity = place + 4 * system->bodies, step = (real)system->step;
    real *new_place = (real *)task->output + 4 * body,
         *new_velocity = new_place + 4 * system->bodies;
    for (int axis = 0; axis < 3; axis++) {
        const int next = (axis + 1) % 3, last = (axis + 2) % 3;
        const real turn =
            velocity[next] * (real)system->field[last] - velocity[last] * (real)system->field[next];
        new_velocity[axis] = velocity[axis] + step * velocity[3] * (field[axis] + turn);
        new_place[axis] = place[axis] + step * new_velocity[axis];
    }
    new_place[3] = place[3];
    new_velocity[3] = velocity[3];
}

BODY(nbody_naive)
{
    const km_nbody *system = task->request->problem->data;
    const real *places = task->input, softening = (real)system->softening;
    const int64_t end = km_share(task, thread + 1, system->bodies, 1);
    for (int64_t i = km_share(task, thread, system->bodies, 1); i < end; i++) {
        const real *target = places + 4 * i;
        real along_x = 0, along_y = 0, along_z = 0;
        for (const real *source = places; source < places + 4 * system->bodies; source += 4) {
            const real x = target[0] - source[0], y = target[1] - source[1],
                       z = target[2] - source[2];
            const real inverse = 1 / sqrt(softening + x * x + y * y + z * z),
                       weight = source[3] * inverse * inverse * inverse;
            along_x += weight * x;
            along_y += weight * y;
            along_z += weight * z;
        }
        push(task, i, (real[]){along_x, along_y, along_z});
    }
}

/* charge / square^(3/2). The estimate's error is taken out after cubing, by the series of
 * (1 - miss)^(-3/2), which costs less than refining the root. */
INLINE part weight_of(part square, real charge)
{
    static const real series[] = {1, 1.5F, 1.875F, 2.1875F, 2.4609375F};
    const part root = estimate_inverse_root(square), inverse = root * root,
               miss = 1 - square * inverse;
    part correction = (part){0} + series[ROOT_TERMS] * charge;
#pragma GCC unroll 8
    for (int i = ROOT_TERMS - 1; i >= 0; i--)
        correction = correction * miss + series[i] * charge;
    return root * inverse * correction;
}

static void sum_block(const km_nbody *system, const real *places, part targets[3][IN_FLIGHT],
                      part fields[3][IN_FLIGHT])
{
    const real softening = (real)system->softening;
    part sums[3][IN_FLIGHT] = {0};
    for (const real *source = places; source < places + 4 * system->bodies; source += 4)
#pragma GCC unroll 4
        for (int k = 0; k < IN_FLIGHT; k++) {
            const part x = targets[0][k] - source[0], y = targets[1][k] - source[1],
                       z = targets[2][k] - source[2];
            const part weight = weight_of(softening + x * x + y * y + z * z, source[3]);
            sums[0][k] += weight * x;
            sums[1][k] += weight * y;
            sums[2][k] += weight * z;
        }
    memcpy(fields, sums, sizeof sums);
}

BODY(nbody_tuned)
{
    const km_nbody *system = task->request->problem->data;
    const real *places = task->input;
    const int64_t end = km_share(task, thread + 1, system->bodies, BLOCK);
    for (int64_t first = km_share(task, thread, system->bodies, BLOCK); first < end;
         first += BLOCK) {
        part targets[3][IN_FLIGHT] = {0}, fields[3][IN_FLIGHT];
        const int count = (int)KM_LESSER(end - first, BLOCK);
        for (int i = 0; i < count; i++)
            for (int axis = 0; axis < 3; axis++)
                targets[axis][i / PART_LANES][i % PART_LANES] = places[4 * (first + i) + axis];
        sum_block(system, places, targets, fields);
        for (int i = 0; i < count; i++) {
            const int k = i / PART_LANES, lane = i % PART_LANES;
            push(task, first + i,
                 (real[]){fields[0][k][lane], fields[1][k][lane], fields[2][k][lane]});
        }
    }
}
