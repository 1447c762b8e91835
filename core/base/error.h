/* Statuses by name, and adding context to an error. */
#pragma once

#include <kmeter/base.h>
#include <stdbool.h>

#define KM_NO_ERROR ((km_error){.size = sizeof(km_error)})

/* The word in the `status` column. */
const char *km_status_name(km_status status);
bool km_status_from_name(const char *name, km_status *status);

/* A skip says that a case could not be tried; any other status but KM_OK is a failure. */
bool km_status_is_skip(km_status status);
bool km_status_is_failure(km_status status);

/* Puts "PLACE: " before the message unless `status` is KM_OK. Returns `status`. */
km_status km_at(const char *place, km_status status, km_error *error);

/* Fails with "cannot ACTION 'PATH': " and errno's text. */
void km_explain_errno(km_error *error, const char *action, const char *path);
#define KM_FAIL_ERRNO(error, action, path) (km_explain_errno(error, action, path), KM_ERROR)
