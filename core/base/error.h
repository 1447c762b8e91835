/* Statuses by name, and adding context to an error. */
#pragma once

#include "base/memory.h"
#include <stdbool.h>

#define KM_NO_ERROR ((km_error){.size = sizeof(km_error)})

/* The words of the `status` column, by status. The list ends in NULL. */
extern const char *const km_status_names[];
const char *km_status_name(km_status status);
bool km_status_from_name(const char *name, km_status *status);

/* A skip says that a case could not be tried; any other status but KM_OK is a failure. */
bool km_status_is_skip(km_status status);
bool km_status_is_failure(km_status status);

/* A copy of the sentence that goes with a status that a plugin may have given; "" for KM_OK. */
const char *km_reason(km_arena *arena, km_status status, const km_error *error);
/* Puts "PLACE: " before the message unless `status` is KM_OK. Returns `status`. */
km_status km_at(const char *place, km_status status, km_error *error);

/* Fails with "cannot ACTION 'PATH': " and errno's text. */
void km_explain_errno(km_error *error, const char *action, const char *path);
#define KM_FAIL_ERRNO(error, action, path) (km_explain_errno(error, action, path), KM_ERROR)
