/* A child process that exchanges lines with its parent and cannot outlive it. */
#pragma once

#include "base/memory.h"

#include <stdbool.h>
#include <sys/types.h>

/* The descriptors that the child finds open. */
enum { KM_CHANNEL_DESCRIPTOR = 3, KM_SHARED_DESCRIPTOR = 4 };

typedef struct km_process {
    pid_t id; /* 0 when there is none */
    int channel, output;
    char *received; /* from the channel, not yet handed out */
    size_t received_length, line_length;
    char printed[4096]; /* the end of its stdout and stderr */
    size_t printed_length;
    bool stopped; /* the last child died of a signal that comes from outside */
} km_process;

/* Each is NAME=VALUE to set or NAME to unset, in this process. */
void km_change_variables(km_strings variables);
/* `variables` are such changes. `shared` is a descriptor, or -1. */
km_status km_process_start(km_process *process, const char *const *arguments, km_strings variables,
                           int shared, km_error *error);
void km_process_send(km_process *process, const char *line);
/* The next line, valid until the next call. If the child dies or the deadline (by km_now_s)
 * passes, ends the child and returns KM_CRASHED or KM_TIMED_OUT; on an interrupt, KM_ERROR. */
km_status km_process_receive(km_process *process, double deadline_s, const char **line,
                             km_error *error);
/* What the child printed since the last call. */
const char *km_process_take_printed(km_process *process, km_arena *arena);
/* Closes the channel, gives the child a moment to leave, then kills it and its own children. */
void km_process_end(km_process *process);

/* The child's end of the channel, which its own children do not inherit. NULL if there is none. */
FILE *km_channel_open(const char *mode);
