/* What kernels and workloads share: the ABI version, statuses, errors and options.
 *
 * Rules for every struct under kmeter/:
 *  - It starts with its size in bytes, which whoever fills it sets to sizeof, and only grows at
 *    its end. A member beyond that size counts as zero. Test for a member newer than 1.0 with
 *    KM_HAS.
 *  - Lists are arrays of pointers that end in NULL. A NULL list is empty.
 *  - Strings are UTF-8. What a descriptor points to lives as long as the process.
 */
#ifndef KMETER_BASE_H
#define KMETER_BASE_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

/* A plugin loads in every kmeter of the same major version. */
#define KM_ABI_MAJOR 1
#define KM_ABI_MINOR 2

#define KM_HAS(type, pointer, member)                                                              \
    ((pointer)->size >= offsetof(type, member) + sizeof((pointer)->member))

#if defined(__MINGW_PRINTF_FORMAT)
#define KM_PRINTF(format_index)                                                                    \
    __attribute__((format(__MINGW_PRINTF_FORMAT, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define KM_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define KM_PRINTF(format_index)
#endif

typedef int32_t km_status;
enum {
    KM_OK = 0,
    KM_ERROR = 1,         /* something failed that should have worked */
    KM_UNSUPPORTED = 2,   /* this input, precision or option is beyond the kernel, by design */
    KM_UNAVAILABLE = 3,   /* the driver, device or library is not here */
    KM_OUT_OF_MEMORY = 4, /* the input does not fit */
    KM_BAD_INPUT = 5,     /* the input is damaged or ambiguous */
    KM_WRONG = 6,         /* the result is not right */
    KM_CRASHED = 7,       /* given by the core only */
    KM_TIMED_OUT = 8      /* given by the core only */
};

/* Every status but KM_OK comes with a sentence, which the user reads in `reason`. */
typedef struct km_error {
    uint32_t size;
    char message[1020];
} km_error;

KM_PRINTF(2) static inline void km_explain(km_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

/* return KM_FAIL(error, KM_UNSUPPORTED, "needs %d bytes", n); */
#define KM_FAIL(error, status, ...) (km_explain((error), __VA_ARGS__), (km_status)(status))

/* Returns from the calling function unless `call` gives KM_OK. */
#define KM_TRY(call)                                                                               \
    do {                                                                                           \
        const km_status km_tried = (call);                                                         \
        if (km_tried != KM_OK)                                                                     \
            return km_tried;                                                                       \
    } while (0)

enum { KM_INTEGER = 0, KM_REAL = 1, KM_CHOICE = 2, KM_TEXT = 3 };

/* An option of a kernel, a key of a generated input, or a parameter of a workload. Values are
 * checked before anything runs. */
typedef struct km_option {
    uint32_t size;
    uint32_t type; /* KM_INTEGER, KM_REAL, KM_CHOICE or KM_TEXT */
    const char *name;
    const char *help;
    /* The default, as a user would type it. NULL makes the option required. "*" on a KM_CHOICE
     * makes it an axis: each choice is a case, unless the config picks some. */
    const char *fallback;
    double least, most;         /* KM_INTEGER and KM_REAL: the range, ends included */
    const char *const *choices; /* KM_CHOICE */
    const char *const *checked; /* values that `kmeter plugin check` tries; NULL: the default */

    /* Since 1.2, for a kernel's option: NULL, or one of km_workload.added_parameters. Wherever that
     * is at its default, the option has its own default or first choice, and is no axis. */
    const char *only_with;
} km_option;

/* The value of one option. The core passes one for every declared option. */
typedef struct km_setting {
    uint32_t size;
    uint32_t reserved;
    const char *name;
    const char *text;
    double number; /* the value of an integer or real; the index of a choice */
} km_setting;

/* The setting of that name, or NULL if no such option was declared. */
static inline const km_setting *km_setting_named(const km_setting *const *settings,
                                                 const char *name)
{
    for (; settings && *settings; settings++)
        if (strcmp((*settings)->name, name) == 0)
            return *settings;
    return NULL;
}

/* The number of the setting of that name, or 0 if no such option was declared. */
static inline double km_number(const km_setting *const *settings, const char *name)
{
    const km_setting *setting = km_setting_named(settings, name);
    return setting ? setting->number : 0;
}

/* One computation in one precision: a workload makes it, a kernel solves it. The kernel reads an
 * input vector and overwrites an output vector; the workload's header says what they hold. */
typedef struct km_problem {
    uint32_t size;
    uint32_t probes;       /* extra input vectors to check, once a case */
    const char *precision; /* "f32", "f64", or another name from precision.h */
    const void *data;      /* the workload's own struct, such as km_spmv; read-only */
    uint64_t input_bytes;
    uint64_t output_bytes;
    double flops;     /* of one iteration */
    double bytes;     /* that one iteration is charged with moving */
    const char *flag; /* NULL, or words for the `flags` of every case on this problem */
    void *state;      /* private to the workload */
    uint32_t trivial; /* 1 if there is so little to do that time need not grow with iterations */
    uint32_t reserved;

    /* Since 1.2. */
    const char *workload; /* its name; set by the core */
    /* 1 if an iteration reads the output and updates it, starting from km_workload.fill_output. */
    uint32_t in_place;
    uint32_t updates; /* for judge(): the iterations since that start; set by the core */
    double passes;    /* how often an iteration goes through its data, if more than once */
} km_problem;

#endif
