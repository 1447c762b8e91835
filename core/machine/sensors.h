/* The sensors that kmeter knows by itself: NVML for NVIDIA's GPUs, and RAPL for the CPU. */
#pragma once

#include "base/json.h"

#include <kmeter/sensors.h>

/* NVML's handle of the device with that id, or NULL. The first call for a GPU loads the library. */
void *km_nvml_card(const char *id);
/* Adds those facts that `facts` does not have. */
void km_nvml_add_facts(void *card, json_t *facts);
uint32_t km_nvml_ailments(void *card);
km_status km_nvml_energy(void *card, double *joules, km_error *error);

#define KM_POWERCAP_FOLDER "/sys/class/powercap"
/* The sum of the packages' counters, which falls when one of them wraps. */
km_status km_rapl_energy(const char *folder, double *joules, km_error *error);
