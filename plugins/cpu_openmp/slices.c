/* Writes the slices whose steps gather from x. */
#include "packer.h"

#define INLINE static inline __attribute__((always_inline))

int32_t km_count_blocks(const km_spmv *matrix, km_group group, int width, int64_t most)
{
    if (width == 1)
        return group.length;
    const int32_t *columns = matrix->columns + group.entry;
    int32_t blocks = 0;
    for (int64_t k = 0, covered = 0; k < group.length && blocks <= most; k++) {
        const bool is_new = columns[k] >= covered;
        blocks += is_new;
        covered = is_new ? (int64_t)columns[k] + width : covered;
    }
    return blocks;
}

static int loads_in_block(int width)
{
    return width == 2 ? 1 : width;
}

int64_t km_block_cost(const km_packer *packer, int height, int width)
{
    return (int64_t)sizeof(uint16_t) + (int64_t)height * width * packer->matrix->value_bytes +
           loads_in_block(width) * packer->load_cost;
}

static int index_bytes(km_unit unit)
{
    return km_index_bytes(unit.kind == KM_WIDE);
}

static int row_bytes(km_unit unit)
{
    const bool is_wide = unit.ending == KM_LISTED_WIDE;
    return is_wide || unit.ending == KM_LISTED ? km_index_bytes(is_wide) : 0;
}

static int64_t step_bytes(const km_packer *packer, km_unit unit)
{
    return packer->lanes * index_bytes(unit) + unit.height * unit.width * KM_LINE_BYTES;
}

/* A block's first column. One at the matrix's edge moves left, so that it reads only x. */
INLINE int32_t start_of_block(const km_spmv *matrix, int64_t entry, int width)
{
    return width == 1 ? matrix->columns[entry]
                      : KM_LESSER(matrix->columns[entry], (int32_t)matrix->cols - width);
}

static bool has_same_shape(const km_unit *last, km_unit unit)
{
    return last && last->kind == unit.kind && last->steps == unit.steps &&
           last->height == unit.height && last->width == unit.width && last->ending == unit.ending;
}

/* Completes `unit`, and returns the room for its slice, or NULL. */
static char *add_slice(km_packer *packer, km_unit *unit, const km_group *groups, int count)
{
    const km_spmv *matrix = packer->matrix;
    const km_unit *last = packer->last;
    int64_t least = matrix->cols, most = 0;
    for (const km_group *group = groups; group < groups + count; group++)
        if (group->length) {
            least = KM_LESSER(least, start_of_block(matrix, group->entry, unit->width));
            most = KM_GREATER(most, matrix->columns[group->entry + group->length - 1]);
        }
    const int64_t spare = UINT16_MAX - (most - least);
    unit->kind = packer->features != KM_SELL && spare >= 0 ? KM_NARROW : KM_WIDE;
    /* With room on both sides, the next slices can often share the base. */
    if (unit->kind == KM_NARROW && unit->steps)
        unit->base = (int32_t)KM_GREATER(least - spare / 2, 0);
    const bool joins =
        has_same_shape(last, *unit) && unit->ending <= KM_LISTED &&
        unit->row == last->row + (unit->ending == KM_IN_ORDER ? last->slices * packer->lanes : 0) &&
        (unit->kind == KM_WIDE || (last->base <= least && most - last->base <= UINT16_MAX));
    if (joins)
        unit->base = last->base;
    const int64_t blocks = (int64_t)unit->steps * packer->lanes,
                  listed = row_bytes(*unit) ? packer->lanes : 0;
    packer->slots += blocks;
    packer->cost +=
        (blocks * loads_in_block(unit->width) + listed * unit->height) * packer->load_cost;
    return km_add_slice(packer, *unit, joins, NULL,
                        unit->steps * step_bytes(packer, *unit) + listed * row_bytes(*unit));
}

INLINE void write_index(bool is_wide, char *indices, int lane, int32_t index)
{
    if (is_wide)
        ((int32_t *)indices)[lane] = index;
    else
        ((uint16_t *)indices)[lane] = (uint16_t)index;
}

/* Writes a group's blocks to one lane of each step, or to all lanes in turn if `lane` is negative.
 * The last three arguments are constants in the common cases. */
INLINE void write_group(const km_packer *packer, km_unit unit, char *step, int lane, km_group group,
                        uint32_t value_bytes, int height, int width)
{
    const km_spmv matrix = {.value_bytes = value_bytes,
                            .cols = packer->matrix->cols,
                            .columns = packer->matrix->columns,
                            .values = packer->matrix->values};
    const int64_t lanes = KM_LINE_BYTES / value_bytes, stride = step_bytes(packer, unit),
                  values_at = lanes * index_bytes(unit);
    const bool along_lanes = lane < 0;
    lane = KM_GREATER(lane, 0);
    for (int64_t k = group.entry, end = k + group.length; k < end;) {
        const int32_t start = start_of_block(&matrix, k, width);
        int64_t column = width == 1 ? 0 : matrix.columns[k] - start;
        write_index(unit.kind == KM_WIDE, step, lane, start - unit.base);
        do {
            for (int64_t i = 0; i < height; i++)
                km_place_value(&matrix, KM_GREATER(k + i * group.length, 0), step + values_at,
                               (column * height + i) * lanes + lane);
            k++;
        } while (width > 1 && k < end && (column = matrix.columns[k] - start) < width);
        if (along_lanes)
            lane = (lane + 1) & (int)(lanes - 1);
        step += !along_lanes || lane == 0 ? stride : 0;
    }
}

INLINE void write_groups_of(uint32_t value_bytes, const km_packer *packer, km_unit unit,
                            char *slice, const km_group *groups, int count)
{
    const bool is_plain = unit.height == 1 && unit.width == 1;
    if (unit.ending > KM_LISTED && is_plain)
        write_group(packer, unit, slice, -1, *groups, value_bytes, 1, 1);
    else if (unit.ending > KM_LISTED)
        write_group(packer, unit, slice, -1, *groups, value_bytes, unit.height, unit.width);
    else
        for (int lane = 0; lane < count; lane++)
            if (is_plain)
                write_group(packer, unit, slice, lane, groups[lane], value_bytes, 1, 1);
            else
                write_group(packer, unit, slice, lane, groups[lane], value_bytes, unit.height,
                            unit.width);
}

static void write_groups(const km_packer *packer, km_unit unit, char *slice, const km_group *groups,
                         int count)
{
    if (packer->matrix->value_bytes == sizeof(float))
        write_groups_of(sizeof(float), packer, unit, slice, groups, count);
    else
        write_groups_of(sizeof(double), packer, unit, slice, groups, count);
}

void km_pack_slice(km_packer *packer, int64_t first_row, const km_group *groups, int count,
                   int width)
{
    km_unit unit = {.height = groups->height, .width = width};
    bool in_order = count == packer->lanes && groups->height == 1, is_near = true;
    for (int lane = 0; lane < count; lane++) {
        unit.steps = KM_GREATER(unit.steps, groups[lane].blocks);
        in_order &= groups[lane].row == groups->row + lane;
        is_near &= groups[lane].row - first_row <= UINT16_MAX;
    }
    unit.ending = in_order ? KM_IN_ORDER : is_near ? KM_LISTED : KM_LISTED_WIDE;
    unit.row = in_order ? groups->row : (int32_t)first_row;
    char *slice = add_slice(packer, &unit, groups, count);
    if (!slice)
        return;
    write_groups(packer, unit, slice, groups, count);
    /* A spare lane names the first lane's row, which is stored last. */
    char *rows = slice + unit.steps * step_bytes(packer, unit);
    for (int lane = 0; !in_order && lane < packer->lanes; lane++)
        write_index(!is_near, rows, lane,
                    (int32_t)(groups[lane < count ? lane : 0].row - first_row));
}

void km_pack_along_lanes(km_packer *packer, km_group group, int width, km_unit_ending ending)
{
    km_unit unit = {.row = group.row,
                    .steps = (int32_t)km_divide_up(group.blocks, packer->lanes),
                    .ending = ending,
                    .height = group.height,
                    .width = width};
    char *slice = add_slice(packer, &unit, &group, 1);
    if (slice)
        write_groups(packer, unit, slice, &group, 1);
}

void km_pack_zeros(km_packer *packer, int64_t row)
{
    km_unit unit = {.row = (int32_t)row, .ending = KM_IN_ORDER, .height = 1, .width = 1};
    (void)add_slice(packer, &unit, NULL, 0);
}
