/* What the runner and a worker say to each other. The worker answers each request with one reply,
 * and each is a line of JSON. The store of a prepared input travels beside them, as a shared file.
 */
#pragma once

#include "model/environment.h"
#include "model/round.h"

#include <kmeter/plugin.h>

typedef enum {
    KM_LOAD_JOB,      /* load `plugin`, and give its descriptor */
    KM_INVENTORY_JOB, /* give its devices and facts */
    KM_PREPARE_JOB,   /* fill the store from an input */
    KM_SETUP_JOB,     /* set a kernel up on the store */
    KM_MEASURE_JOB,   /* time and judge the kernel that is set up, and tear it down */
    /* For fine turns. The last three do KM_MEASURE_JOB in parts. */
    KM_START_JOB, /* load the plugin and start the device of `setup`, ahead of time */
    KM_BEGIN_JOB, /* warm up for `measure`, and give the `iterations` of a sample */
    KM_SLICE_JOB, /* warm up again briefly, and take one `sample` of `iterations` */
    KM_FINISH_JOB /* judge, and tear down */
} km_job_kind;

typedef struct km_prepare_request {
    const char *path, *generator; /* one of them is "" */
    km_dictionary keys, parameters;
    const char *values;
    km_strings precisions;
    const char *reorder;
} km_prepare_request;

/* Where one of its arrays lies in the store. */
typedef struct km_stored_array {
    const char *name;
    double offset, bytes;
} km_stored_array;

typedef KM_LIST(km_stored_array) km_stored_arrays;

typedef struct km_warning {
    const char *flag;     /* for each row of the input, or "" */
    const char *sentence; /* or "" */
} km_warning;

typedef struct km_prepared_input {
    km_stored_arrays arrays;
    double bytes;         /* of the store */
    const char *identity; /* the hash of its content, or "" */
    km_readings columns;
    KM_LIST(km_warning) warnings;
    bool out_of_space;
} km_prepared_input;

typedef struct km_argument {
    const char *text; /* any bytes, as in a path */
} km_argument;

/* A program of the workload `command`. Each pattern may be "". */
typedef struct km_program_request {
    KM_LIST(km_argument) arguments;
    const char *folder, *time, *expected;
    double unit_s;
} km_program_request;

typedef struct km_setup_request {
    km_stored_arrays arrays;
    const char *kernel;
    km_dictionary options;
    uint32_t device_index;
    const char *device_id, *precision, *cache, *dispatch;
    const char *replay;                /* or NULL */
    const km_program_request *program; /* in place of the kernel, or NULL */
} km_setup_request;

typedef struct km_measure_request {
    double min_time_s, max_time_s, timeout_s;
    bool cold;
    bool thorough;     /* also make the checks that a case needs only once */
    km_strings meters; /* whose passes are to run */
    double outputs;    /* to judge at least, besides the timed one */
    uint32_t siblings; /* other workers of ours that are on the device */
} km_measure_request;

/* A job's own member is set, and the others are NULL. */
typedef struct km_request {
    km_job_kind job;
    const char *plugin;   /* a path */
    const char *workload; /* a name */
    const char *provider; /* the path of the plugin that brings the workload, or "" */
    const km_prepare_request *prepare;
    const km_setup_request *setup;
    const km_measure_request *measure;
    double iterations;
    bool all_meters; /* an inventory tries those too that are slow to probe */
} km_request;

/* A job's own member may be set after a failure too. */
typedef struct km_reply {
    km_status status;
    const char *reason;
    km_dictionary libraries; /* loaded since the last reply, with their build ids */
    km_dictionary as_loaded; /* the same, by the paths that the loader took */
    bool soiled;   /* the case has left something behind, so the worker must serve no other */
    double busy_s; /* spent on set-up, warm-up and sampling */
    const km_plugin *descriptor;
    const char *abi;
    const km_plugin_record *inventory;
    const km_prepared_input *prepared;
    const km_setup_result *setup;
    const km_round_result *round;
    double iterations;
    const km_sample *sample;
} km_reply;

const char *km_request_to_json(km_arena *arena, const km_request *request);
const char *km_reply_to_json(km_arena *arena, const km_reply *reply);
/* Both give false if the line is garbled. */
bool km_request_from_json(km_arena *arena, const char *line, km_request *request);
bool km_reply_from_json(km_arena *arena, const char *line, km_reply *reply);
