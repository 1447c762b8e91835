/* How far apart this process's CPUs are, right now. */
#pragma once

/* Two such times count as the same distance within this factor. */
#define KM_SAME_DISTANCE 2.0

/* The time in which the first and the last allowed CPU pass a cache line there and back. It is
 * several times longer when they share no cache, which a hypervisor can change at any moment. Takes
 * a few milliseconds at most, and gives 0 with one CPU, or with CPUs too busy to tell. */
double km_time_exchange_us(void);
