/* Joins the shards of a campaign into one run. */
#pragma once

#include "results/folder.h"

typedef struct km_merging {
    km_arena *arena;
    km_strings notices;
    km_strings gaps; /* a sentence for each way in which the result is incomplete */
    size_t shards, cases;
} km_merging;

/* Fails, and writes nothing, if shards are repeated or belong to different campaigns. `folder` must
 * be new, or else hold the shards and at most an earlier merge of them. */
km_status km_merge(km_merging *merging, km_strings sources, const char *folder, km_error *error);
