/* The flags that say how `kmeter run` stands to other runs. */
#include "cli/manner.h"

#include "base/file.h"
#include "base/number.h"
#include "base/process.h"
#include "base/program.h"
#include "cli/config.h"
#include "machine/machine.h"

#include <errno.h>
#include <stdlib.h>

static km_status read_shard(km_arena *arena, const char *text, km_shard *shard, km_error *error)
{
    const char *slash = strchr(text, '/');
    double index = 0, count = 0;
    if (!slash || !km_parse_whole(slash + 1, 1, KM_MOST_SHARDS, &count) ||
        !km_parse_whole(km_copy_n(arena, text, (size_t)(slash - text)), 0, count - 1, &index))
        return KM_FAIL(error, KM_ERROR, "--shard is I/N with I from 0 to N-1, as in 0/4, not '%s'",
                       text);
    *shard = (km_shard){(size_t)index, (size_t)count};
    return KM_OK;
}

km_status km_read_manner(km_arguments *arguments, km_manner *manner, km_error *error)
{
    const char *shard = km_flag_value(arguments, "shard"),
               *folder = km_flag_value(arguments, "output");
    *manner = (km_manner){.retry_failed = km_flag_value(arguments, "retry-failed") != NULL,
                          .from = km_flag_value(arguments, "from"),
                          .rerun = km_flag_values(arguments, "rerun"),
                          .in_process = km_flag_value(arguments, "in-process") != NULL};
    manner->resume = manner->retry_failed || km_flag_value(arguments, "resume");
    if (manner->resume && !folder)
        return KM_FAIL(error, KM_ERROR,
                       "--resume and --retry-failed need the folder to go on in: add -o DIR");
    if (!manner->from != !manner->rerun.count)
        return KM_FAIL(error, KM_ERROR, "--from DIR and --rerun GLOB go together");
    if (manner->from && folder &&
        km_equal(km_path_real(&arguments->arena, folder),
                 km_path_real(&arguments->arena, manner->from)))
        return KM_FAIL(error, KM_ERROR,
                       "--from leaves its folder as it is, so -o must name a new one");
    if (manner->in_process &&
        (manner->resume || manner->from || shard || km_flag_value(arguments, "deadline")))
        return KM_FAIL(error, KM_ERROR,
                       "--in-process runs one case, so it goes with no flag for long campaigns");
    return shard ? read_shard(&arguments->arena, shard, &manner->shard, error) : KM_OK;
}

static km_status recorded_config(km_arguments *arguments, const km_run *run, km_manner *manner,
                                 const km_node **root, km_error *error)
{
    km_arena *arena = &arguments->arena;
    const json_t *shard = json_object_get(run->record, "shard"),
                 *from = json_object_get(run->record, "from");
    char *dumped = json_dumps(json_object_get(run->record, "config"), JSON_COMPACT);
    const char *text = km_copy(arena, dumped ? dumped : "");
    free(dumped);
    if (!*text || strstr(text, "\"" KM_HIDDEN "\""))
        return KM_FAIL(
            error, KM_ERROR,
            "'%s' has no whole record of its config, since secrets are left out; name the config",
            run->folder);
    if (shard && !manner->shard.count)
        manner->shard = (km_shard){(size_t)km_json_number(shard, "index", 0),
                                   (size_t)km_json_number(shard, "count", 0)};
    if (!manner->from)
        manner->only = km_flag_values(arguments, "kernel");
    if (from && !manner->from) {
        manner->from = km_copy(arena, km_json_get(from, "folder"));
        manner->rerun = km_json_get_strings(arena, from, "rerun");
    }
    KM_TRY(km_yaml_parse(
        arena, km_argument_place(arena, km_path(arena, run->folder, KM_RECORD_FILE))->origin, text,
        strlen(text), root, error));
    if (!manner->only.count)
        *root = km_config_apply_kernels(arguments, *root);
    return km_config_apply_sets(arguments, root, error);
}

km_status km_config_for(km_arguments *arguments, km_manner *manner, const km_node **root,
                        km_error *error)
{
    const char *source = manner->from     ? manner->from
                         : manner->resume ? km_flag_value(arguments, "output")
                                          : NULL;
    km_run run = {0};
    if (!arguments->operands.count && !source)
        return km_explain_usage(arguments->command, error);
    km_status status = arguments->operands.count ? km_config_from_arguments(arguments, root, error)
                                                 : km_run_read(source, &run, error);
    if (status == KM_OK && run.record)
        status = recorded_config(arguments, &run, manner, root, error);
    km_run_free(&run);
    if (status != KM_OK || !manner->in_process || (*root)->kind != KM_MAP_NODE)
        return status;
    KM_TRY(km_node_override(&arguments->arena, root, "rounds=1", error));
    return km_node_override(&arguments->arena, root, "roofline=false", error);
}

km_status km_enter_only_case(const km_campaign *campaign, km_error *error)
{
    if (campaign->plan.case_count != 1)
        return KM_FAIL(error, KM_ERROR,
                       "--in-process runs one case, and these are %zu; --dry-run lists them, and "
                       "-k and --set narrow them down",
                       campaign->plan.case_count);
    const km_strings variables =
        campaign->config.environments
            .items[campaign->plan.inputs.items->targets.items[0]->environment]
            .variables;
    KM_EACH(variable, variables)
        if (km_starts_with(*variable, "LD_"))
            return KM_FAIL(error, KM_ERROR,
                           "the environment sets %.*s, which a running process cannot take up; "
                           "move it from the config to your shell",
                           (int)strcspn(*variable, "="), *variable);
    km_change_variables(variables);
    return KM_OK;
}

const char *km_resume_command(km_arguments *arguments, const char *folder)
{
    km_arena *arena = &arguments->arena;
    const char *added =
        km_format(arena, "%s%s", km_flag_value(arguments, "resume") ? "" : "--resume ",
                  km_flag_value(arguments, "output")
                      ? ""
                      : km_format(arena, "-o %s ", km_shell_word(arena, folder)));
    return km_format(arena, "%s run %s%s", km_shell_word(arena, program_invocation_name), added,
                     km_shell_command(arena, arguments->words));
}
