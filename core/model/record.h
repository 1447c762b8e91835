/* What a run records beside its rows, in run.json. docs/results.md describes each member. */
#pragma once

#include "base/node.h"
#include "model/environment.h"

enum { KM_FORMAT_VERSION = 1, KM_MOST_SHARDS = 10000 };

/* A device's best rate, and the kernel and input that reached it. */
typedef struct km_peak {
    const char *precision; /* of an arithmetic peak */
    double rate;           /* GB/s or GFLOP/s */
    const char *by;
    const char *measured; /* when, which may be before the run; "" in an older one */
    double bytes;         /* of that input, for a cache */
} km_peak;

typedef KM_LIST(km_peak) km_peaks;

typedef struct km_limits_record {
    const char *host, *device_id, *device;
    const km_peak *bandwidth; /* or NULL */
    km_peaks arithmetic;
    km_peaks caches; /* the bandwidth on ever smaller inputs */
    double cache_bytes;
} km_limits_record;

/* An input has a path and a hash, or a generator. */
typedef struct km_input_record {
    const char *name, *workload, *parameters, *values, *path, *generator;
    const char *stamp; /* changes whenever the file does */
    const char *hash;  /* of its parsed content; see KM_IMAGINARY_MARK too */
} km_input_record;

typedef struct km_workload_record {
    const char *name;
    uint32_t version;
    const char *speed_column, *size_column, *counting;
    km_dictionary columns; /* "trait" or "rate" for each */
} km_workload_record;

typedef struct km_control_record {
    double core_us, memory_us; /* the median times of two fixed loops */
    double other_load;         /* the share of the allowed CPUs that other programs used */
    double samples;
} km_control_record;

typedef struct km_seconds {
    double wall, measuring;
} km_seconds;

typedef struct km_shard {
    uint32_t index, count; /* a count of 0 means the whole campaign */
    const char *split;     /* a hash that all shards of a campaign share */
} km_shard;

/* The run that rows were carried over from. */
typedef struct km_carried_from {
    const char *folder, *started;
    bool complete;
    km_strings rerun;
} km_carried_from;

/* A node on which some of a run's rows were measured, as it was then. */
typedef struct km_machine_record {
    const char *machine_id;
    km_dictionary machine;
    km_environment_records environments;
} km_machine_record;

/* When and where one shard of a merged run was measured. */
typedef struct km_merged_shard {
    uint32_t index;
    const char *started, *finished;
    bool complete;
    km_machine_record node;
    const km_control_record *control; /* or NULL */
    const km_seconds *seconds;        /* or NULL */
} km_merged_shard;

typedef struct km_merge_record {
    uint32_t count;
    const char *split;
    KM_LIST(km_merged_shard) shards;
} km_merge_record;

/* Any pointer but a text may be NULL. */
typedef struct km_run_record {
    double format_version;
    const char *name, *started, *finished;
    bool complete;
    km_dictionary kmeter, machine;
    km_environment_records environments;
    KM_LIST(km_limits_record) limits;
    KM_LIST(km_input_record) inputs;
    const km_node *config;
    KM_LIST(km_workload_record) workloads;
    const km_control_record *control;
    const km_seconds *seconds;
    const km_shard *shard;
    const km_carried_from *from;
    const km_merge_record *merged;
    km_dictionary labels;
    const char *folder; /* where it was written, so that inputs that moved along can be found */
    /* A shard's rows name their node. This is the id of `machine` and `environments`. */
    const char *machine_id;
    KM_LIST(km_machine_record) earlier_machines; /* from before a requeue */
} km_run_record;

const char *km_record_host(const km_run_record *record);
/* A device's name without what an API adds to it. */
const char *km_physical_name(km_arena *arena, const km_run_record *record, const char *id,
                             const char *name);

/* Each gives NULL if there is none. */
km_limits_record *km_find_limits(const km_run_record *record, const char *host,
                                 const char *device_id);
/* Among the earlier ones, and those of merged shards. */
const km_machine_record *km_find_other_machine(const km_run_record *record, const char *machine_id);
const km_workload_record *km_find_workload_record(const km_run_record *record, const char *name);
const km_input_record *km_find_input(const km_run_record *record, const char *workload,
                                     const char *name);
/* The config's entry under `environments`. */
const km_node *km_environment_config(const km_run_record *record, const char *name);

/* NaN if it is not known, or if `limits` is NULL. */
double km_peak_gbytes_s(const km_limits_record *limits);
/* The best bandwidth on any input of more than half that size, be it from a cache or from memory.
 * NaN if the caches were not measured. */
double km_cache_gbytes_s(const km_limits_record *limits, double bytes);
double km_peak_gflops(const km_limits_record *limits, const char *precision);
/* True if the workload's column describes the input. */
bool km_is_trait(const km_run_record *record, const char *workload, const char *column);
/* Adds those of the other's workloads that the record lacks. */
void km_add_missing_workloads(km_arena *arena, km_run_record *record, const km_run_record *other);
