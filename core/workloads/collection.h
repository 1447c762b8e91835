/* A public collection of inputs. A built-in workload offers one as its extension KM_COLLECTION. */
#pragma once

#include "base/download.h"
#include "config/node.h"

#include <kmeter/workload.h>

#define KM_COLLECTION "kmeter.collection/1"

typedef struct km_collection {
    const char *name; /* as in NAME:MEMBER, and {NAME: SELECTION} */
    /* Appends the members that a scalar names or a map selects. It may download an index. */
    km_status (*select)(km_arena *arena, const km_node *wish, km_strings *members, km_error *error);
    /* Where a member is kept, once fetched. */
    const char *(*path)(km_arena *arena, const char *member);
    km_status (*fetch)(const char *member, km_download_watcher watcher, km_error *error);
    /* Maps each member to the bytes of an iteration. Without `may_download`, an absent index gives
     * none. */
    km_status (*weigh)(km_arena *arena, bool may_download, json_t *members, km_error *error);
} km_collection;

extern const km_collection km_suitesparse;

/* NULL if it has none. */
static inline const km_collection *km_collection_of(const km_workload *workload)
{
    return workload->extension ? workload->extension(KM_COLLECTION) : NULL;
}
