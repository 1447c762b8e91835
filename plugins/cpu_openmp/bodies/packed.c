/* The packed format of sell, slices and blocks; ../packed.h describes it. */
#include "../packed.h"
#include "endings.h"
#include "fetch.h"

/* Multiplies a unit, and returns what follows it. */
typedef const char *unit_fn(const km_unit *unit, const real *x, real *y, struct pass *pass);

/* The first four are constants wherever a function that takes them is inlined. So is the last for
 * the smallest steps, where a branch would show. */
struct shape {
    bool is_wide, by_instruction;
    int height, width;
    km_fetch fetch;
};

INLINE const char *add_step(struct shape shape, const char *at, const real *x, vector *sums)
{
    const int index_bytes = km_index_bytes(shape.is_wide),
              step_bytes = LANES * index_bytes + shape.height * shape.width * KM_LINE_BYTES;
    const real *values = (const real *)(at + (ptrdiff_t)LANES * index_bytes);
    fetch_ahead(at, step_bytes, shape.fetch);
#pragma GCC unroll 4
    for (int p = 0; p < PARTS; p++) {
        const char *indices = at + (ptrdiff_t)p * PART_LANES * index_bytes;
        part factors[KM_MOST_WIDTH];
        if (shape.by_instruction)
            factors[0] = shape.is_wide ? gather_wide(x, indices) : gather_narrow(x, indices);
        else
            pick_columns(shape.is_wide, shape.width, x, indices, factors);
#pragma GCC unroll 12
        for (int line = 0; line < shape.height * shape.width; line++)
            sums[line % shape.height].parts[p] +=
                load_part(values + (ptrdiff_t)line * LANES + (ptrdiff_t)p * PART_LANES) *
                factors[line / shape.height];
    }
    return at + step_bytes;
}

INLINE const char *multiply_gathered(struct shape shape, const km_unit *header, const real *x,
                                     real *y, struct pass *pass)
{
    const km_unit unit = *header;
    const char *at = (const char *)(header + 1);
    for (int slice = 0; slice < unit.slices; slice++) {
        vector sums[KM_MOST_HEIGHT];
#pragma GCC unroll 4
        for (int i = 0; i < shape.height; i++)
            sums[i] = zero();
        for (int32_t step = 0; step < unit.steps; step++)
            at = add_step(shape, at, x, sums);
        if (unit.ending == KM_LISTED) {
            at = store_listed(sums, shape.height, false, at, &pass->scaling, y);
        } else if (shape.height * shape.width == 1 && unit.ending == KM_LISTED_WIDE) {
            at = store_listed(sums, 1, true, at, &pass->scaling, y);
        } else if (shape.height == 1 && unit.ending == KM_IN_ORDER) {
            store_in_order(*sums, pass->scaling, y + (ptrdiff_t)slice * LANES);
        } else {
            store_totals(sums, shape.height, unit.ending == KM_CARRIED, y, pass);
        }
    }
    return at;
}

/* In each of the three copies of the plain shape, the compiler knows how to fetch. */
INLINE const char *multiply_shape(struct shape shape, const km_unit *unit, const real *x, real *y,
                                  struct pass *pass)
{
    const bool is_plain = shape.height * shape.width == 1;
    if (is_plain && shape.fetch == KM_FETCH_NEAR)
        return multiply_gathered(shape, unit, x, y, pass);
    if (is_plain && shape.fetch == KM_FETCH_FAR)
        return multiply_gathered(shape, unit, x, y, pass);
    return multiply_gathered(shape, unit, x, y, pass);
}

static const char *multiply_contiguous(const km_unit *header, const real *x, real *y,
                                       struct pass *pass)
{
    const km_unit unit = *header;
    const km_fetch fetch = pass->fetch;
    const int32_t *offsets = (const int32_t *)(header + 1);
    const char *at = (const char *)(offsets + unit.steps);
    at += km_bytes_to_line(at);
    for (int slice = 0; slice < unit.slices; slice++, x += LANES, y += LANES) {
        vector sum = zero();
        for (int32_t step = 0; step < unit.steps; step++, at += KM_LINE_BYTES) {
            fetch_ahead(at, KM_LINE_BYTES, fetch);
            sum = multiply_add(load((const real *)at), load(x + offsets[step]), sum);
        }
        if (unit.ending == KM_IN_ORDER)
            store_in_order(sum, pass->scaling, y);
        else
            store_totals(&sum, 1, unit.ending == KM_CARRIED, y, pass);
    }
    return at;
}

/* A store need not wait for its line, but a load does. So where y is read, these rows go to the
 * first-level cache, and as many of the next to the second. */
INLINE const char *follow_hints(const km_unit *unit, const real *x, const real *y, bool reads_y)
{
    const int32_t *columns = (const int32_t *)(unit + 1);
    for (int32_t i = 0; i < unit->steps; i++)
        __builtin_prefetch(x + columns[i], 0, 2);
    const real *ahead = reads_y ? y + unit->base : y;
    for (int32_t row = 0; row < unit->base; row += LANES) {
        __builtin_prefetch(ahead + row, 0, 2);
        if (reads_y)
            __builtin_prefetch(y + row, 0, 3);
    }
    return (const char *)(columns + unit->steps);
}

#define EACH_HEIGHT(F, ...) F(__VA_ARGS__, 1) F(__VA_ARGS__, 2) F(__VA_ARGS__, 3) F(__VA_ARGS__, 4)
#define EACH_SHAPE(F, wide) EACH_HEIGHT(F, wide, 1) EACH_HEIGHT(F, wide, 2) EACH_HEIGHT(F, wide, 3)
#define DEFINE(name, ...)                                                                          \
    static const char *name(const km_unit *unit, const real *x, real *y, struct pass *pass)        \
    {                                                                                              \
        return multiply_shape((struct shape){__VA_ARGS__, pass->fetch}, unit, x, y, pass);         \
    }
#define DEFINE_SHAPE(wide, width, height)                                                          \
    DEFINE(shape_##wide##width##height, wide, false, height, width)
#define LIST_SHAPE(wide, width, height) [wide][(width)-1][(height)-1] = shape_##wide##width##height,

EACH_SHAPE(DEFINE_SHAPE, 0)
EACH_SHAPE(DEFINE_SHAPE, 1)
static unit_fn *const by_loads[2][KM_MOST_WIDTH][KM_MOST_HEIGHT] = {EACH_SHAPE(LIST_SHAPE, 0)
                                                                        EACH_SHAPE(LIST_SHAPE, 1)};

/* Larger blocks share their loads, which leaves the instruction little to win. */
DEFINE(narrow_by_instruction, false, true, 1, 1)
DEFINE(wide_by_instruction, true, true, 1, 1)

INLINE unit_fn *function_for(const km_unit *unit, bool by_instruction)
{
    if (unit->kind == KM_CONTIGUOUS)
        return multiply_contiguous;
    if (by_instruction && unit->height == 1 && unit->width == 1)
        return unit->kind == KM_WIDE ? wide_by_instruction : narrow_by_instruction;
    return by_loads[unit->kind == KM_WIDE][unit->width - 1][unit->height - 1];
}

static void multiply_leg(bool by_instruction, km_fetch fetch, const km_cpu_task *task, int owner,
                         uint32_t leg)
{
    const km_stream_share *share = (const km_stream_share *)task->format + owner;
    const real *x = task->input;
    real *y = task->output;
    struct pass pass = {scaling_of(task), 0, fetch};
    const struct scaling asked = pass.scaling,
                         scalings[] = {
                             [KM_UNTOUCHED] = asked,
                             [KM_CLEARED] = {asked.is_used, asked.alpha, (real)(asked.beta != 0)},
                             [KM_STARTED] = {true, asked.alpha, 1}};
    for (const char *at = share->starts[leg], *end = share->starts[leg + 1]; at != end;) {
        const km_unit *unit = (const km_unit *)at;
        pass.scaling = scalings[unit->rows_are];
        if (unit->kind == KM_JUMP)
            memcpy((void *)&at, unit + 1, sizeof at);
        else if (unit->kind == KM_HINTS)
            at = follow_hints(unit, x, y + unit->row, asked.beta != 0);
        else
            at = function_for(unit, by_instruction)(unit, x + unit->base, y + unit->row, &pass);
    }
    if (leg + 1 == share->leg_count && share->carried_row >= 0)
        task->carries[owner] = (km_carry){share->carried_row, pass.scaling.alpha * pass.carry};
}

static void multiply_share(bool by_instruction, km_fetch fetch, const km_cpu_task *task, int thread)
{
    km_stream_share *shares = task->format;
    const int helped = (thread + task->threads - 1) % task->threads;
    uint32_t leg = 0;
    do
        multiply_leg(by_instruction, fetch, task, thread, leg);
    while (km_claim_leg(shares + thread, false, &leg));
    while (km_claim_leg(shares + helped, true, &leg))
        multiply_leg(by_instruction, fetch, task, helped, leg);
}

#define DEFINE_BODIES(way, fetch)                                                                  \
    BODY(packed_##way)                                                                             \
    {                                                                                              \
        multiply_share(false, fetch, task, thread);                                                \
    }                                                                                              \
    BODY(packed_gathers_##way)                                                                     \
    {                                                                                              \
        multiply_share(true, fetch, task, thread);                                                 \
    }

DEFINE_BODIES(near, KM_FETCH_NEAR)
DEFINE_BODIES(far, KM_FETCH_FAR)
DEFINE_BODIES(spread, KM_FETCH_SPREAD)
