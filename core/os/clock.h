/* The clocks. */
#pragma once

#include <stdint.h>
#include <time.h>

/* The monotonic clock, which all processes share. */
uint64_t km_now_ns(void);
double km_now_s(void);
struct tm km_local_time(void);
void km_sleep(double seconds);
/* The CPU time of all threads of this process. */
double km_own_cpu_s(void);
/* Grows by the time that the allowed CPUs spend on anything but this process and its ended
 * children. */
double km_foreign_cpu_s(void);
