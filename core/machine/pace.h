/* The pace of the core that this thread is on, right now. */
#pragma once

/* A core counts as disturbed while the loop takes this many times its least time. */
#define KM_DISTURBED_PACE 1.1

/* Times a fixed loop of some 20 microseconds. It keeps the core's units as busy as a kernel does,
 * so it slows down with a lower clock, and beside a busy sibling thread. */
double km_time_pace_loop_us(void);
