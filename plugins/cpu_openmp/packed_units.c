/* Writes the units of the packed format. */
#include "packed.h"

enum { MOST_LANES = 16 };

struct lanes {
    int64_t first[MOST_LANES], length[MOST_LANES];
    int longest; /* the lane with the longest row */
};

static void add_unit(km_part *part, km_unit unit, int64_t words, int64_t values)
{
    if (part->units)
        part->units[part->unit_count] = unit;
    part->unit_count++;
    part->word_count += words;
    part->value_count += values;
}

static void set_kind(const km_packer *packer, km_unit *unit, int64_t least, int64_t most)
{
    unit->base = least <= most ? (int32_t)least : 0;
    unit->kind = packer->packing.compact && most - unit->base <= UINT16_MAX ? KM_NARROW : KM_WIDE;
}

/* Padding names the last entry of its row again. In an empty row that is -1, and takes the base. */
static inline void write_index(const km_spmv *matrix, km_unit unit, int32_t *words, int64_t at,
                               int64_t entry)
{
    const int32_t offset = entry < 0 ? 0 : matrix->columns[entry] - unit.base;
    if (unit.kind == KM_NARROW)
        ((uint16_t *)words)[at] = (uint16_t)offset;
    else
        words[at] = offset;
}

/* Whether every lane's columns are some of the longest lane's, moved along the diagonal. */
static bool lies_on_diagonals(const km_spmv *matrix, const struct lanes *lanes, int count)
{
    const int32_t *pattern = matrix->columns + lanes->first[lanes->longest];
    const int64_t steps = lanes->length[lanes->longest];
    for (int lane = 0; lane < count; lane++) {
        const int32_t *own = matrix->columns + lanes->first[lane];
        int64_t found = 0;
        for (int64_t step = 0; step < steps && found < lanes->length[lane] &&
                               step - found <= steps - lanes->length[lane];
             step++)
            found += own[found] - lane == pattern[step] - lanes->longest;
        if (found < lanes->length[lane])
            return false;
    }
    return steps > 0;
}

static void write_diagonals(km_packer *packer, km_unit unit, const struct lanes *lanes)
{
    km_part *part = packer->part;
    const km_spmv *matrix = packer->matrix;
    const int32_t *pattern = matrix->columns + lanes->first[lanes->longest];
    int32_t *words = part->words + part->word_count;
    for (int64_t step = 0; step < unit.length; step++) {
        words[2 * step] = pattern[step] - lanes->longest - unit.base;
        words[2 * step + 1] = 0;
    }
    for (int lane = 0; lane < packer->lanes; lane++)
        for (int64_t step = 0, k = lanes->first[lane], end = k + lanes->length[lane];
             step < unit.length; step++) {
            const bool stored =
                k < end && matrix->columns[k] - lane == pattern[step] - lanes->longest;
            km_place_value(matrix, stored ? k++ : -1, part->values,
                           part->value_count + step * packer->lanes + lane);
            words[2 * step + 1] |= stored << lane;
        }
}

static void pack_diagonals(km_packer *packer, km_unit unit, const struct lanes *lanes)
{
    km_part *part = packer->part;
    int64_t words = 2 * (int64_t)unit.length;
    unit.kind = KM_DIAGONAL;
    if (part->units) {
        write_diagonals(packer, unit, lanes);
        if (packer->shared_words == words &&
            memcmp(part->words + packer->shared_at, part->words + part->word_count,
                   (size_t)words * sizeof(int32_t)) == 0) {
            unit.index_at = (uint32_t)packer->shared_at;
            words = 0;
        } else {
            packer->shared_at = part->word_count;
            packer->shared_words = words;
        }
    }
    add_unit(part, unit, words, (int64_t)unit.length * packer->lanes);
}

static void write_slice(const km_packer *packer, km_unit unit, const int32_t *rows,
                        const struct lanes *lanes)
{
    const km_part *part = packer->part;
    int32_t *words = part->words + part->word_count;
    for (int lane = 0; unit.listed && lane < packer->lanes; lane++)
        ((uint16_t *)words)[lane] = (uint16_t)(lane < unit.rows ? rows[lane] - unit.first_row : 0);
    words += unit.listed ? packer->lanes / 2 : 0;
    for (int lane = 0; lane < packer->lanes; lane++)
        for (int64_t step = 0, at = lane; step < unit.length; step++, at += packer->lanes) {
            const int64_t entry = step < lanes->length[lane] ? lanes->first[lane] + step : -1;
            write_index(packer->matrix, unit, words, at,
                        entry < 0 && lanes->length[lane]
                            ? lanes->first[lane] + lanes->length[lane] - 1
                            : entry);
            km_place_value(packer->matrix, entry, part->values, part->value_count + at);
        }
}

void km_pack_slice(km_packer *packer, int64_t first_row, const int32_t *rows, int count)
{
    const km_spmv *matrix = packer->matrix;
    struct lanes lanes = {0};
    km_unit unit = {.index_at = (uint32_t)packer->part->word_count,
                    .rows = (uint8_t)count,
                    .listed = count < packer->lanes};
    int64_t least = matrix->cols, most = 0;
    for (int lane = 0; lane < count; lane++) {
        lanes.first[lane] = matrix->row_offsets[rows[lane]];
        lanes.length[lane] = km_row_length(matrix, rows[lane]);
        lanes.longest = lanes.length[lane] > lanes.length[lanes.longest] ? lane : lanes.longest;
        unit.listed |= rows[lane] != rows[0] + lane;
        if (lanes.length[lane]) {
            least = KM_LESSER(least, matrix->columns[lanes.first[lane]]);
            most = KM_GREATER(most, matrix->columns[lanes.first[lane] + lanes.length[lane] - 1]);
        }
    }
    unit.first_row = unit.listed ? (int32_t)first_row : rows[0];
    unit.length = (int32_t)lanes.length[lanes.longest];
    set_kind(packer, &unit, least, most);
    if (packer->packing.compact && !unit.listed && lies_on_diagonals(matrix, &lanes, count)) {
        pack_diagonals(packer, unit, &lanes);
        return;
    }
    if (packer->part->units)
        write_slice(packer, unit, rows, &lanes);
    const int64_t slots = (int64_t)unit.length * packer->lanes;
    add_unit(packer->part, unit,
             (unit.listed ? packer->lanes / 2 : 0) + (unit.kind == KM_NARROW ? slots / 2 : slots),
             slots);
}

/* Counts the pairs that cover a block's columns. Also writes them, unless `values` is NULL. */
static int64_t walk_pairs(const km_packer *packer, km_unit unit, int64_t entry, int64_t length,
                          void *values)
{
    const km_spmv *matrix = packer->matrix;
    uint16_t *offsets = values ? (uint16_t *)(packer->part->words + unit.index_at) : NULL;
    int64_t slot = 0;
    for (int64_t k = entry, end = entry + length; k < end; slot += 2) {
        /* The last column has no right neighbour in x, and pairs with its left one. */
        const int32_t first = KM_LESSER(matrix->columns[k], (int32_t)matrix->cols - 2);
        const int64_t step = slot - slot % packer->lanes,
                      run = KM_LESSER(packer->lanes, unit.length - step);
        for (int half = 0; half < 2; half++) {
            const bool stored = k < end && matrix->columns[k] == first + half;
            for (int64_t i = 0; values && i < unit.rows; i++)
                km_place_value(matrix, stored ? k + i * length : -1, values,
                               packer->part->value_count + step * unit.rows + i * run + slot -
                                   step + half);
            k += stored;
        }
        if (values)
            offsets[slot / 2] = (uint16_t)(first - unit.base);
    }
    for (int64_t i = slot; values && i % packer->lanes; i += 2)
        offsets[i / 2] = 0;
    return slot / 2;
}

static void write_block(const km_packer *packer, km_unit unit, int64_t entry)
{
    const km_spmv *matrix = packer->matrix;
    const km_part *part = packer->part;
    const int64_t length = unit.length, size = matrix->value_bytes;
    for (int64_t k = 0; k < km_round_up(length, packer->lanes); k++)
        write_index(matrix, unit, part->words + part->word_count, k,
                    entry + KM_LESSER(k, length - 1));
    for (int64_t k = 0, at = part->value_count; k < length; k += packer->lanes)
        for (int64_t i = 0, run = KM_LESSER(packer->lanes, length - k); i < unit.rows;
             i++, at += run)
            memcpy((char *)part->values + at * size,
                   (const char *)matrix->values + (entry + i * length + k) * size,
                   (size_t)(run * size));
}

void km_pack_block(km_packer *packer, int64_t row, int rows, int64_t entry, int64_t length,
                   bool carried)
{
    static const int indices_a_word[] = {[KM_WIDE] = 1, [KM_NARROW] = 2, [KM_PAIRED] = 4};
    const km_spmv *matrix = packer->matrix;
    km_part *part = packer->part;
    km_unit unit = {.first_row = (int32_t)row,
                    .length = (int32_t)length,
                    .index_at = (uint32_t)part->word_count,
                    .rows = (uint8_t)rows,
                    .is_block = true,
                    .carried = carried};
    set_kind(packer, &unit, length ? matrix->columns[entry] : 1,
             length ? matrix->columns[entry + length - 1] : 0);
    /* Pairs may pad the values by a quarter at most, and by less where rows share the gathers. */
    const int64_t paired = unit.kind == KM_NARROW && length > 1
                               ? 2 * walk_pairs(packer, unit, entry, length, NULL)
                               : 0;
    if (paired && (paired - length) * KM_GREATER(4, 2 * rows) <= length) {
        unit.kind = KM_PAIRED;
        unit.length = (int32_t)paired;
    }
    if (part->units && unit.kind == KM_PAIRED)
        (void)walk_pairs(packer, unit, entry, length, part->values);
    else if (part->units)
        write_block(packer, unit, entry);
    add_unit(part, unit, km_round_up(unit.length, packer->lanes) / indices_a_word[unit.kind],
             (int64_t)unit.length * rows);
}
