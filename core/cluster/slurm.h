/* The Slurm jobs of a campaign: an array with a task a shard, and a merge that waits for it. */
#pragma once

#include "base/memory.h"

typedef struct km_submission {
    km_arena *arena;
    const char *folder; /* absolute */
    size_t shards;
    km_strings run_words;    /* the arguments of `kmeter run` that make the config */
    km_strings sbatch_words; /* the user's own */
} km_submission;

enum { KM_SHARD_JOB, KM_MERGE_JOB, KM_JOB_COUNT };

typedef struct km_job {
    const char *path, *script;
    km_strings command; /* that submits it */
} km_job;

/* The merge waits for the job `array_id`. */
km_job km_slurm_job(const km_submission *submission, int which, const char *array_id);
/* Writes the scripts, and gives the id of each job that sbatch has taken. */
km_status km_slurm_submit(const km_submission *submission, const char *ids[KM_JOB_COUNT],
                          km_error *error);
