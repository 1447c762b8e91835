/* The runner's end of a worker. worker/worker.h has the protocol. */
#pragma once

#include "base/process.h"
#include "config/config.h"

/* Starts zeroed, but for the first four. */
typedef struct km_link {
    const km_environment *environment;
    int store;         /* a descriptor, or -1 */
    json_t *libraries; /* collects what the worker loads; may be NULL */
    bool in_process;   /* the runner is its own worker */
    km_process process;
    json_t *reply;       /* the last, or NULL */
    const char *printed; /* by the worker during the last request */
    km_arena arena;      /* of the last request */
} km_link;

/* Sends `request`, which it takes, to the worker, which it starts if there is none. Returns the
 * reply's status, or says how the worker ended. `doing` is for that sentence: "during set-up". */
km_status km_link_ask(km_link *link, json_t *request, double timeout_s, const char *doing,
                      km_error *error);
/* Whether the last request was lost since something else stopped the worker: a scheduler, a user,
 * or the kernel when memory was short. That says nothing of the case unless it happens again. */
bool km_link_may_retry(const km_link *link);
/* Ends the worker. The link can be used again. */
void km_link_end(km_link *link);
