/* kmeter merge */
#include "cli/command.h"

#include "base/file.h"
#include "cli/terminal.h"
#include "cluster/merge.h"

static km_status merge(km_arguments *arguments, int *exit_status, km_error *error)
{
    km_arena *arena = &arguments->arena;
    const char *folder = km_flag_value(arguments, "output");
    km_merging merging = {arena};
    folder = folder ? folder : km_dated_folder(arena, "merged");
    KM_TRY(km_merge(&merging, arguments->operands, folder, error));
    KM_EACH(notice, merging.notices)
        km_say("%s", *notice);
    KM_EACH(gap, merging.gaps)
        km_say("%s", *gap);
    printf("Merged %zu case%s from %zu shard%s%s. Results: %s\n", merging.cases,
           km_plural(merging.cases), merging.shards, km_plural(merging.shards),
           merging.gaps.count ? ", marked as incomplete" : "",
           km_printable(arena, km_path(arena, folder, KM_RESULTS_FILE)));
    *exit_status = merging.gaps.count ? KM_EXIT_FINDING : KM_EXIT_FINE;
    return KM_OK;
}

const km_command km_merge_command = {
    .name = "merge",
    .operands = "DIR...",
    .least = 1,
    .most = SIZE_MAX,
    .summary = "join the shards of a campaign",
    .details =
        "Writes one run from folders that were run with --shard. Exits with 1 if a shard is "
        "missing or\n"
        "incomplete, and with 2, writing nothing, if one is repeated or from another campaign.",
    .flags = {{"output", 'o', "DIR", "the result folder; default: a new dated one under results/"}},
    .run = merge,
};
