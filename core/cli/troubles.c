/* Rows that are not ok, grouped by their cause. */
#include "cli/summary.h"

#include "base/error.h"
#include "base/text.h"

#include <ctype.h>

enum { MOST_GROUPS = 1000, MOST_SKIP_LINES = 8, MOST_FAILURE_LINES = 24, MOST_KERNELS = 3 };

/* Reasons that differ only in their numbers have one cause. */
static const char *without_numbers(km_arena *arena, const char *reason)
{
    char *text = KM_NEW(arena, char, strlen(reason) + 1), *end = text;
    for (; *reason; reason++)
        if (!isdigit((unsigned char)*reason) && !strchr(".,-+e", *reason))
            *end++ = *reason;
    return text;
}

void km_troubles_add(km_arena *arena, km_troubles *troubles, const km_row *row)
{
    if (row->status == KM_OK)
        return;
    const bool of_input = row->status == KM_BAD_INPUT;
    const char *key = km_format(arena, "%d %s %s", row->status, of_input ? row->input : row->plugin,
                                without_numbers(arena, row->reason));
    struct km_trouble *group = NULL;
    KM_EACH(known, troubles->groups)
        if (km_equal(known->key, key))
            group = known;
    if (!group && troubles->groups.count == MOST_GROUPS)
        return;
    if (!group) {
        group = KM_PUSH(arena, troubles->groups);
        *group = (struct km_trouble){.key = key,
                                     .plugin = of_input ? "" : km_copy(arena, row->plugin),
                                     .reason = km_copy(arena, row->reason),
                                     .status = row->status,
                                     .example =
                                         km_format(arena, "%s, %s%s%s", row->input, row->precision,
                                                   *row->options ? ", " : "", row->options)};
    }
    group->count++;
    group->reasons_differ |= !km_equal(group->reason, row->reason);
    km_add_once(arena, &group->kernels, row->kernel);
}

static void print_group(km_arena *arena, const struct km_trouble *group)
{
    const char *kernels = group->kernels.count > MOST_KERNELS
                              ? ""
                              : km_format(arena, "/%s", km_join(arena, group->kernels, ","));
    const char *who = *group->plugin ? km_format(arena, "%s%s, ", group->plugin, kernels) : "";
    const bool located =
        *group->plugin &&
        (group->reasons_differ || km_status_is_failure(group->status) || group->count == 1);
    const char *where =
        located ? km_format(arena, ", %s %s", group->count > 1 ? "first on" : "on", group->example)
                : "";
    puts(km_printable(arena,
                      km_format(arena, "  %s (%s%zu case%s%s): %s", km_status_name(group->status),
                                who, group->count, km_plural(group->count), where, group->reason)));
}

static void print_section(km_arena *arena, const km_troubles *troubles, bool failures)
{
    const size_t most = failures ? MOST_FAILURE_LINES : MOST_SKIP_LINES;
    size_t seen = 0;
    KM_EACH(group, troubles->groups) {
        if (km_status_is_failure(group->status) != failures)
            continue;
        if (!seen)
            puts(failures ? "Failed:" : "Skipped:");
        if (seen++ < most)
            print_group(arena, group);
    }
    if (seen > most)
        printf("  and %zu more\n", seen - most);
    if (seen)
        putchar('\n');
}

void km_troubles_print(km_arena *arena, const km_troubles *troubles, bool skips_too)
{
    if (skips_too)
        print_section(arena, troubles, false);
    print_section(arena, troubles, true);
}
