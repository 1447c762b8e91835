/* The energy counters of the processor's packages. */
#pragma once

#include <kmeter/base.h>

#define KM_POWERCAP_FOLDER "/sys/class/powercap"

/* The sum of the packages' counters, which falls when one of them wraps. */
km_status km_rapl_energy(const char *folder, double *joules, km_error *error);
