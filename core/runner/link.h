/* The runner's end of a worker. worker/worker.h has the protocol. */
#pragma once

#include "base/process.h"
#include "config/config.h"

/* Starts zeroed, but for the first three. */
typedef struct km_link {
    const km_environment *environment;
    int store;         /* a descriptor, or -1 */
    json_t *libraries; /* collects what the worker loads; may be NULL */
    km_process process;
    json_t *reply;       /* the last, or NULL */
    const char *printed; /* by the worker during the last request */
    km_arena arena;      /* of the last request */
} km_link;

/* Sends `request`, which it takes, to the worker, which it starts if there is none. Returns the
 * reply's status, or says how the worker ended. `doing` is for that sentence: "during set-up". */
km_status km_link_ask(km_link *link, json_t *request, double timeout_s, const char *doing,
                      km_error *error);
/* Ends the worker. The link can be used again. */
void km_link_end(km_link *link);
