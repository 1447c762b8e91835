/* Cases that more than one shard has. */
#pragma once

#include "results/folder.h"

typedef KM_LIST(km_run) km_shards;

/* Two files with one content can land in two shards, and an input moves when the config grows. The
 * shard that has most of an input keeps it. Returns how many rows went. */
size_t km_drop_repeats(km_shards shards);
