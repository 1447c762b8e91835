/* The Slurm jobs of a campaign. */
#include "cluster/slurm.h"

#include "base/error.h"
#include "base/file.h"
#include "base/program.h"
#include "base/text.h"

#include <ctype.h>

/* No text of the user's goes into an #SBATCH line, which knows other quoting than the shell. */
static const char shard_script[] =
    "#!/bin/bash\n"
    "#SBATCH --job-name=kmeter\n"
    "#SBATCH --array=0-%zu\n"
    "#SBATCH --nodes=1\n"
    "#SBATCH --exclusive\n"
    "#SBATCH --output=shard-%%a.log\n"
    "#SBATCH --open-mode=append\n"
    "#SBATCH --requeue\n"
    "#SBATCH --signal=B:USR1@60\n"
    "# One shard. Run again, it goes on where it stopped.\n"
    "cd %s || exit 2\n"
    "folder=%s/\"$SLURM_ARRAY_TASK_ID\"\n"
    "%s run --shard \"$SLURM_ARRAY_TASK_ID/%zu\" --resume -o \"$folder\" %s &\n"
    "runner=$!\n"
    "\n"
    "# USR1 warns of the time limit. TERM means preempted or cancelled, and is Slurm's to "
    "requeue.\n"
    "trap 'out_of_time=1; kill \"$runner\"' USR1\n"
    "trap 'kill \"$runner\"' TERM\n"
    "while wait \"$runner\"; status=$?; kill -0 \"$runner\" 2>/dev/null; do :; done\n"
    "if [[ -n $out_of_time ]] && ((status > 128 && ${SLURM_RESTART_COUNT:-0} < 100)); then\n"
    "    scontrol requeue \"${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID\"\n"
    "fi\n"
    "exit \"$status\"\n";

static const char merge_script[] =
    "#!/bin/bash\n"
    "#SBATCH --job-name=kmeter-merge\n"
    "#SBATCH --output=merge.log\n"
    "# Joins the shards, and names any that is missing or incomplete.\n"
    "cd %s || exit 2\n"
    "exec %s merge shards/* -o .\n";

static const char *script_of(const km_submission *submission, int which)
{
    km_arena *arena = submission->arena;
    const char *self = km_shell_word(arena, km_path_self(arena));
    if (which == KM_MERGE_JOB)
        return km_format(arena, merge_script, km_shell_word(arena, submission->folder), self);
    return km_format(arena, shard_script, submission->shards - 1,
                     km_shell_word(arena, km_path_real(arena, ".")),
                     km_shell_word(arena, km_path(arena, submission->folder, "shards")), self,
                     submission->shards, km_shell_command(arena, submission->run_words));
}

/* The user's arguments name the account and the partition, so the merge gets them too, but for the
 * array's range. Its own come last, and so win. */
km_job km_slurm_job(const km_submission *submission, int which, const char *array_id)
{
    km_arena *arena = submission->arena;
    const char *folder = km_path(arena, submission->folder, "slurm");
    km_job job = {km_path(arena, folder, which == KM_MERGE_JOB ? "merge.sh" : "shard.sh"),
                  script_of(submission, which)};
    KM_APPEND(arena, job.command, "sbatch");
    KM_EACH(word, submission->sbatch_words)
        if (which == KM_SHARD_JOB ||
            !(km_starts_with(*word, "--array") || km_starts_with(*word, "-a")))
            KM_APPEND(arena, job.command, *word);
        else
            word += km_equal(*word, "--array") || km_equal(*word, "-a");
    KM_APPEND(arena, job.command, "--parsable");
    KM_APPEND(arena, job.command, km_format(arena, "--chdir=%s", folder));
    if (which == KM_MERGE_JOB)
        KM_APPEND(arena, job.command, km_format(arena, "--dependency=afterany:%s", array_id));
    KM_APPEND(arena, job.command, job.path);
    return job;
}

/* sbatch may warn first. Then it prints the id, perhaps with ";" and a cluster's name. */
static km_status submit(km_arena *arena, km_job job, const char **id, km_error *error)
{
    const char *printed = "";
    KM_TRY(km_make_folders(km_path_folder(arena, job.path), error));
    KM_TRY(km_file_replace(job.path, km_write_text, job.script, error));
    const km_status status = km_run_program(arena, ".", job.command.items, &printed, error);
    if (status == KM_UNAVAILABLE)
        return KM_FAIL(error, KM_ERROR,
                       "there is no sbatch on the PATH; submit from a login node of a Slurm "
                       "cluster, or use 'kmeter run --shard'");
    KM_TRY(status);
    const km_strings lines = km_split(arena, printed, "\n");
    KM_EACH(line, lines)
        if (isdigit((unsigned char)**line))
            *id = km_copy_n(arena, *line, strspn(*line, "0123456789"));
    return *id ? KM_OK : KM_FAIL(error, KM_ERROR, "sbatch gave no job id, but: %.500s", printed);
}

km_status km_slurm_submit(const km_submission *submission, const char *ids[KM_JOB_COUNT],
                          km_error *error)
{
    for (int which = 0; which < KM_JOB_COUNT; which++)
        KM_TRY(submit(submission->arena, km_slurm_job(submission, which, ids[KM_SHARD_JOB]),
                      &ids[which], error));
    return KM_OK;
}
