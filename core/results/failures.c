/* Rows that failed or were skipped, grouped by their cause. */
#include "results/failures.h"

#include "base/text.h"

#include <ctype.h>

enum { MOST_GROUPS = 1000 };

/* Reasons that differ only in their numbers have one cause. */
static const char *without_numbers(km_arena *arena, const char *reason)
{
    char *text = KM_NEW(arena, char, strlen(reason) + 1), *end = text;
    for (; *reason; reason++)
        if (!isdigit((unsigned char)*reason) && !strchr(".,-+e", *reason))
            *end++ = *reason;
    return text;
}

void km_failures_add(km_arena *arena, km_failures *failures, const km_row *row)
{
    if (row->status == KM_OK)
        return;
    const bool of_input = row->status == KM_BAD_INPUT;
    const char *key = km_format(arena, "%d %s %s", row->status, of_input ? row->input : row->plugin,
                                without_numbers(arena, row->reason));
    struct km_failure_group *group = NULL;
    KM_EACH(known, failures->groups)
        if (km_equal(known->key, key))
            group = known;
    if (!group && failures->groups.count == MOST_GROUPS)
        return;
    if (!group) {
        group = KM_PUSH(arena, failures->groups);
        *group = (struct km_failure_group){
            .key = key,
            .plugin = of_input ? "" : km_copy(arena, row->plugin),
            .reason = km_copy(arena, row->reason),
            .status = row->status,
            .example = km_format(arena, "%s, %s%s%s%s", row->input, row->precision,
                                 *row->options ? ", " : "", row->options,
                                 km_equal(row->environment, "default")
                                     ? ""
                                     : km_format(arena, ", in %s", row->environment))};
    }
    group->count++;
    group->reasons_differ |= !km_equal(group->reason, row->reason);
    km_add_once(arena, &group->kernels, row->kernel);
}
