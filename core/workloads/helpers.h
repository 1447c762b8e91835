/* What the built-in workloads share: short declarations, and copies to and from the store. */
#pragma once

#include <kmeter/precision.h>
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

/* The last arguments are the values that `plugin check` tries. */
#define KM_PARAMETER(type, name, fallback, least, most, choices, help, ...)                        \
    &(const km_option)                                                                             \
    {                                                                                              \
        sizeof(km_option), type, name, help, fallback, least, most, choices, KM_NAMES(__VA_ARGS__) \
    }
#define KM_PARAMETERS(...) ((const km_option *const[]){__VA_ARGS__, NULL})
#define KM_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The store's create() and find(), for an array that each precision has. */
km_status km_create_in(km_store *store, const km_precision *precision, const char *name,
                       uint64_t bytes, void *array, km_error *error);
void *km_find_in(const km_store *store, const km_precision *precision, const char *name);
km_status km_store_copy(km_store *store, const char *name, const void *source, uint64_t bytes,
                        km_error *error);
/* Makes a copy of that array the problem's data and state, and returns it. */
void *km_open_copy(const km_store *store, const char *name, km_problem *problem);
/* The km_workload.close for it. */
void km_close_state(km_problem *problem);
