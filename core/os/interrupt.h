/* Requests to stop this process: Ctrl-C, a scheduler's signal, or a deadline of its own. */
#pragma once

#include <stdbool.h>

/* From now on, such a request only sets what km_interrupt() returns, and a write beyond the limit
 * on file sizes fails. */
void km_catch_interrupts(void);
void km_set_deadline(double seconds_from_now);
/* The number of the signal that arrived, or 0. */
int km_interrupt(void);
/* True if that was the deadline. */
bool km_deadline_has_come(void);
/* How often this process has gone on after being suspended, since km_catch_interrupts(). */
int km_resumptions(void);
