/* Facts about this machine and this process that could explain a change in speed. */
#pragma once

#include "base/json.h"

#include <stdbool.h>

const char *km_cpu_name(km_arena *arena);
json_t *km_machine_facts(void);

/* Adds the path and build id of each shared library loaded since the last call to both objects.
 * `named_only` leaves out those without a SONAME, such as kernels compiled at run time. */
void km_add_loaded_libraries(json_t *libraries, json_t *added, bool named_only);

/* The variables that a process would see after `changes` (NAME=VALUE or NAME): those changed, those
 * that steer the loader or the allocator, and those that match `patterns`. */
json_t *km_steering_variables(km_strings patterns, km_strings changes);
/* The value, or KM_HIDDEN if the name suggests a secret. */
const char *km_unless_secret(const char *name, const char *value);
#define KM_HIDDEN "(hidden)"
