/* Lists what the body should fetch of x and y before a batch of rows. Their first uses would else
 * wait for memory, a few lines at a time. */
#include "packer.h"

enum { MOST_LINES = 1024 };

/* Lists a column in each line of x that the second-level cache does not have by then. */
static int32_t list_misses(const km_packer *packer, const km_group *groups, int64_t count,
                           int32_t missed[MOST_LINES])
{
    uint32_t *cached = packer->cached_lines;
    const int shift = km_line_shift(packer);
    int32_t found = 0;
    for (const km_group *group = groups; group < groups + count; group++) {
        const int32_t *column = packer->matrix->columns + group->entry;
        for (const int32_t *end = column + group->length; column < end; column++)
            if (km_misses(cached, KM_SECOND_LEVEL_LINES, (uint32_t)*column >> shift)) {
                missed[found] = *column;
                if (++found == MOST_LINES)
                    return found;
            }
    }
    return found;
}

void km_pack_hints(km_packer *packer, const km_group *groups, int64_t count)
{
    if (!packer->has_hints)
        return;
    int32_t missed[MOST_LINES];
    int32_t lines = list_misses(packer, groups, count, missed);
    for (; lines * sizeof *missed % sizeof(km_unit); lines++) /* the next unit stays aligned */
        missed[lines] = missed[0];
    const int32_t rows = groups[count - 1].row - groups->row;
    const km_unit unit = {.kind = KM_HINTS,
                          .row = groups->row,
                          .base = rows > 0 && rows <= packer->window ? rows : 0,
                          .steps = lines};
    const size_t bytes = (size_t)unit.steps * sizeof *missed;
    char *at = km_add_slice(packer, unit, false, NULL, (int64_t)bytes);
    if (at)
        memcpy(at, missed, bytes);
}
