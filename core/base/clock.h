/* The clocks. */
#pragma once

#include "base/memory.h"

uint64_t km_now_ns(void);
/* The same monotonic clock. */
double km_now_s(void);
/* The date and time, by strftime's format. */
const char *km_date_text(km_arena *arena, const char *format);
/* Grows by the time that the allowed CPUs spend on anything but this process and its ended
 * children. */
double km_foreign_cpu_s(void);
