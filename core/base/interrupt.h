/* Signals that ask this process to stop. */
#pragma once

/* From now on, SIGINT, SIGTERM and SIGHUP only set what km_interrupt() returns, and a write beyond
 * the limit on file sizes fails. */
void km_catch_interrupts(void);
/* Has SIGALRM arrive as an interrupt after so many seconds. */
void km_interrupt_after(double seconds);
/* The signal that arrived, or 0. */
int km_interrupt(void);
