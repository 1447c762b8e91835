/* The runner's end of a worker. */
#pragma once

#include "config/experiment.h"
#include "os/process.h"
#include "protocol/protocol.h"

/* Starts zeroed, but for the first three. */
typedef struct km_worker_handle {
    const km_environment *environment;
    km_handle store; /* or KM_NO_HANDLE */
    bool in_process; /* the runner is its own worker */
    km_process process;
    bool asked;          /* a request is under way */
    const char *printed; /* by the worker during the last request */
} km_worker_handle;

/* Sends a request to the worker, which it starts if there is none, and does not wait. */
km_status km_worker_send(km_worker_handle *worker, km_arena *arena, const km_request *request,
                         km_error *error);
/* Sends a request unless it is under way, and waits. Returns the reply's status, or
 * says how the worker ended; the reply is then zeroed. It lives in the arena, as `printed` does. */
km_status km_worker_ask(km_worker_handle *worker, km_arena *arena, const km_request *request,
                        double timeout_s, km_reply *reply, km_error *error);
/* True if the last request was lost because something else killed the worker: a scheduler, a user,
 * or the kernel when memory was short. That says nothing of the case unless it happens again. */
bool km_worker_was_killed(const km_worker_handle *worker);
bool km_worker_is_alive(const km_worker_handle *worker);
/* Stops the worker until the next request. */
void km_worker_pause(km_worker_handle *worker);
/* Tells the worker to leave, so that several can do that at once. km_worker_end() must follow. */
void km_worker_dismiss(km_worker_handle *worker);
/* Ends the worker. The handle can be used again. */
void km_worker_end(km_worker_handle *worker);
