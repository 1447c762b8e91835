/* The workload interface: what is computed, from which inputs, and whether a result is right.
 *
 * The built-in workloads use it too. prepare() runs once an input, in a process of its own; the
 * other functions run in each measuring process and see only what prepare() put in the store.
 */
#ifndef KMETER_WORKLOAD_H
#define KMETER_WORKLOAD_H

#include "base.h"

/* A family of inputs that a config names by its keys, such as stencil27:n=64. The same keys must
 * give the same input on every machine and in every release. A config need not name a generator
 * that has its workload's name. */
typedef struct km_generator {
    uint32_t size;
    uint32_t reserved;
    const char *name;
    const char *help;
    const km_option *const *keys;
} km_generator;

enum {
    KM_TRAIT = 0, /* a number that describes the input, shown as it is */
    KM_RATE = 1   /* an amount for one iteration, shown divided by the iteration's seconds */
};

/* A column that the workload adds to results.csv. */
typedef struct km_column {
    uint32_t size;
    uint32_t kind; /* KM_TRAIT or KM_RATE */
    const char *name;
    const char *help;
} km_column;

typedef struct km_input {
    uint32_t size;
    uint32_t reserved;
    const char *path;      /* a file, or NULL */
    const char *generator; /* a generator's name, or NULL */
    const km_setting *const *keys;
    const char *values;            /* one of km_workload.values, or "" */
    const char *const *precisions; /* those that open() will be asked for */

    /* Since 1.2. */
    const km_setting *const *parameters; /* one for each of km_workload.parameters */
    const void *data; /* what km_workload.source has read or generated, or NULL */
} km_input;

/* Named arrays in a file that the measuring processes map. */
typedef struct km_store km_store;
struct km_store {
    uint32_t size;
    uint32_t reserved;
    /* The array of that name, or NULL. `bytes` may be NULL. */
    const void *(*find)(const km_store *self, const char *name, uint64_t *bytes);

    /* The rest is for prepare() only. create() gives a zeroed array, aligned to 64 bytes. */
    km_status (*create)(km_store *self, const char *name, uint64_t bytes, void **array,
                        km_error *error);
    /* Feeds the hash that identifies a file's input. Pass parsed content, before `values` acts. */
    void (*identify)(km_store *self, const void *content, uint64_t bytes);
    void (*set_column)(km_store *self, const char *name, double value);
    /* Tells the user something, once for each sentence, and puts `flag`, a word or "", on each row
     * of this input. */
    void (*warn)(km_store *self, const char *flag, const char *sentence);
};

/* The input vectors of a problem. They differ, so that a kernel cannot reuse an earlier result. */
enum {
    KM_TRIAL_WARM_UP = 0, /* never judged */
    KM_TRIAL_TIMED = 1,
    KM_TRIAL_FIRST_PROBE = 2 /* followed by the rest of km_problem.probes */
};

/* A limit of the device that a workload's best rate stands for. */
enum { KM_CALIBRATES_NOTHING = 0, KM_CALIBRATES_BANDWIDTH = 1, KM_CALIBRATES_ARITHMETIC = 2 };

typedef struct km_workload {
    uint32_t size;
    uint32_t version; /* raised when km_problem.data or the vectors change their meaning */
    const char *name;
    const char *help;
    const char *const *precisions; /* the first is the default */
    const char *const *values;   /* choices of the config key `values`; the first is the default */
    const char *const *suffixes; /* of the files it reads: ".mtx", or "" for any. NULL for none */
    const km_generator *const *generators;
    const km_column *const *columns;
    const char *const *conformance; /* inputs that every kernel must pass, smallest first */
    /* NULL, or inputs on which it reaches the limit below: ever larger ones, between spaces. */
    const char *calibration;
    uint32_t calibrates;
    uint32_t reserved;

    /* Reads or generates the input, and stores it with its reference results. */
    km_status (*prepare)(const km_input *input, km_store *store, km_error *error);
    /* Fills in `problem`, whose size and precision are set and whose other members are zero. */
    km_status (*open)(const km_store *store, km_problem *problem, km_error *error);
    /* Writes the input_bytes of a trial's input vector. */
    void (*fill)(const km_problem *problem, uint32_t trial, void *input);
    /* Returns KM_OK or KM_WRONG, and the worst error as a share of its bound. An output that the
     * kernel left alone has every bit set, which is a NaN. */
    km_status (*judge)(const km_problem *problem, uint32_t trial, const void *output,
                       double *error_ratio, km_error *error);
    /* Frees what a successful open() made. May be NULL. */
    void (*close)(km_problem *problem);
    const void *(*extension)(const char *name); /* as km_extension_fn in plugin.h */

    /* Since 1.1, for reports. Each may be NULL. */
    const char *speed_column; /* "gflops", "gbytes_s" or "time_us"; NULL: the first not 0 */
    const char *size_column;  /* the trait that says how large an input is */
    const char *counting;     /* how FLOPs or bytes are counted: "a step is 2 FLOPs" */

    /* Since 1.2. Each may be NULL. */
    /* What a config sets under `with`. Each combination of values is prepared by itself. */
    const km_option *const *parameters;
    /* The extension that gives the workload its inputs, such as KM_SPARSE in sparse.h. */
    const char *source;
    /* Inputs that keep all threads busy, on which `plugin check` judges many outputs: one for a few
     * cores, and perhaps one for more. If NULL, the last of `conformance`. */
    const char *const *busy_inputs;
    /* Parameters that came after kernels were written. See km_kernel.parameters. */
    const char *const *added_parameters;
    /* Writes what the output of an `in_place` problem holds before a trial's first iteration. */
    void (*fill_output)(const km_problem *problem, uint32_t trial, void *output);
    /* A few varied inputs, on which `plugin check` tries the parameters' `checked` values, and
     * kernels that are `wrappers`. If NULL, the middle one of `conformance`. */
    const char *const *varied_inputs;
} km_workload;

#endif
