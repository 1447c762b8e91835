/* What the built-in workloads share: short declarations, and copies to and from the store. */
#pragma once

#include <kmeter/workload.h>

#define KM_WHOLE_KEY(name, fallback, least, most, help)                                            \
    &(const km_option)                                                                             \
    {                                                                                              \
        sizeof(km_option), KM_INTEGER, name, help, fallback, least, most                           \
    }
/* Each of its choices is a case, unless the config picks some. */
#define KM_AXIS_KEY(name, help, ...)                                                               \
    &(const km_option)                                                                             \
    {                                                                                              \
        sizeof(km_option), KM_CHOICE, name, help, "*", .choices = (const char *const[])            \
        {                                                                                          \
            __VA_ARGS__, NULL                                                                      \
        }                                                                                          \
    }
#define KM_ONE_GENERATOR(name, help, ...)                                                          \
    ((const km_generator *const[]){                                                                \
        &(const km_generator){sizeof(km_generator), 0, name, help,                                 \
                              (const km_option *const[]){__VA_ARGS__, NULL}},                      \
        NULL})
#define KM_COLUMN(kind, name, help)                                                                \
    &(const km_column)                                                                             \
    {                                                                                              \
        sizeof(km_column), kind, name, help                                                        \
    }
#define KM_COLUMNS(...) ((const km_column *const[]){__VA_ARGS__, NULL})

km_status km_store_copy(km_store *store, const char *name, const void *source, uint64_t bytes,
                        km_error *error);
/* Makes a copy of that array the problem's data and state, and returns it. */
void *km_open_copy(const km_store *store, const char *name, km_problem *problem);
/* The km_workload.close for it. */
void km_close_state(km_problem *problem);
