/* Prints the rows that are not ok in a few lines. */
#include "cli/summary.h"

#include "base/error.h"
#include "base/text.h"

enum { MOST_SKIP_LINES = 8, MOST_FAILURE_LINES = 24, MOST_KERNELS = 3 };

static void print_group(km_arena *arena, const struct km_failure_group *group)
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

static void print_section(km_arena *arena, const km_failures *failures, bool show_failed)
{
    const size_t most = show_failed ? MOST_FAILURE_LINES : MOST_SKIP_LINES;
    size_t seen = 0;
    KM_EACH(group, failures->groups) {
        if (km_status_is_failure(group->status) != show_failed)
            continue;
        if (!seen)
            puts(show_failed ? "Failed:" : "Skipped:");
        if (seen++ < most)
            print_group(arena, group);
    }
    if (seen > most)
        printf("  and %zu more\n", seen - most);
    if (seen)
        putchar('\n');
}

void km_failures_print(km_arena *arena, const km_failures *failures)
{
    print_section(arena, failures, false);
    print_section(arena, failures, true);
}
