/* Statuses by name, and adding context to an error. */
#include "base/error.h"

#include "base/text.h"

#include <errno.h>

const char *const km_status_names[] = {
    [KM_OK] = "ok",
    [KM_ERROR] = "error",
    [KM_UNSUPPORTED] = "unsupported",
    [KM_UNAVAILABLE] = "unavailable",
    [KM_OUT_OF_MEMORY] = "out_of_memory",
    [KM_BAD_INPUT] = "bad_input",
    [KM_WRONG] = "wrong",
    [KM_CRASHED] = "crashed",
    [KM_TIMED_OUT] = "timed_out",
    NULL,
};

const char *km_status_name(km_status status)
{
    return km_status_names[status >= 0 && status <= KM_TIMED_OUT ? status : KM_ERROR];
}

bool km_status_from_name(const char *name, km_status *status)
{
    for (size_t i = 0; km_status_names[i]; i++)
        if (strcmp(km_status_names[i], name) == 0) {
            *status = (km_status)i;
            return true;
        }
    return false;
}

bool km_status_is_skip(km_status status)
{
    return status == KM_UNSUPPORTED || status == KM_UNAVAILABLE || status == KM_OUT_OF_MEMORY;
}

bool km_status_is_failure(km_status status)
{
    return status != KM_OK && !km_status_is_skip(status);
}

const char *km_reason(km_arena *arena, km_status status, const km_error *error)
{
    if (status == KM_OK)
        return "";
    return *error->message
               ? km_format(arena, "%.*s", (int)sizeof error->message - 1, error->message)
               : "the plugin gave no reason";
}

km_status km_at(const char *place, km_status status, km_error *error)
{
    if (status != KM_OK) {
        const km_error cause = *error;
        km_explain(error, "%s: %s", place, cause.message);
    }
    return status;
}

void km_explain_errno(km_error *error, const char *action, const char *path)
{
    km_explain(error, "cannot %s '%s': %s", action, path, strerror(errno));
}
