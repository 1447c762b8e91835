/* A device that runs kernels. cuda/, opencl/ and glsl/ each define these functions, and a plugin
 * links one of them. */
#pragma once

#include "support.h"

enum { KM_MOST_ARGUMENTS = 16 };

/* The start of each API's own struct. */
typedef struct km_gpu {
    bool is_cpu;
    bool groups_can_meet;  /* within one launch, through global memory */
    bool has_wide_atomics; /* of 64 bits, in local memory */
    int units;             /* that each run groups */
    int group;             /* threads of an ordinary group: GROUP in the kernels */
    int largest_group;
    int64_t local_bytes;  /* of one group, at most */
    int64_t cache_bytes;  /* of the last level */
    int64_t longest_loop; /* that a kernel may run; 0 without a limit */
    void *eviction_buffer;
} km_gpu;

typedef struct km_gpu_argument {
    size_t size; /* 0 ends a list */
    union {
        void *buffer;
        int32_t integer;
        float f32;
        double f64;
    };
} km_gpu_argument;

typedef struct km_gpu_launch {
    const char *file; /* without its folder and suffix */
    const char *name;
    int64_t groups;
    int threads;
    int64_t local_bytes;
    bool starts_early; /* where the device can; see WHEN_READY in opencl/dialect.cl */
    uint32_t value_bytes;
    km_gpu_argument arguments[KM_MOST_ARGUMENTS + 1];
    void *kernel;                       /* from km_gpu_prepare */
    void *addresses[KM_MOST_ARGUMENTS]; /* of the arguments */
} km_gpu_launch;

/* One iteration: some launches, or a call into a library that queues its own. */
typedef struct km_gpu_work {
    km_gpu_launch *launches;
    int launch_count;
    km_status (*enqueue)(void *library, km_error *error);
    void *library;
} km_gpu_work;

/* For km_plugin. */
km_status km_gpu_describe(km_inventory *inventory, km_error *error);
km_status km_gpu_open(uint32_t index, void **device, km_error *error);
extern const char *const km_gpu_variables[];

/* Makes it the device that the calls below go to, if it can compute in that precision. */
km_status km_gpu_select(km_gpu *gpu, uint32_t value_bytes, km_error *error);
km_status km_gpu_allocate(km_gpu *gpu, uint64_t bytes, void **buffer, km_error *error);
void km_gpu_free(void *buffer);
/* Both return when the copy is done. */
km_status km_gpu_write(km_gpu *gpu, void *buffer, const void *source, uint64_t bytes,
                       km_error *error);
km_status km_gpu_read(km_gpu *gpu, void *buffer, void *target, uint64_t bytes, km_error *error);

km_status km_gpu_prepare(km_gpu *gpu, km_gpu_launch *launch, km_error *error);
void km_gpu_release(km_gpu_launch *launch);
/* Queues the work `iterations` times, waits, and gives the device's time for all of it, unless
 * `device_ns` is NULL. */
km_status km_gpu_run(km_gpu *gpu, km_gpu_work work, uint64_t iterations, double *device_ns,
                     km_error *error);

/* An embedded file of OpenCL or GLSL, or NULL. The build defines it. */
const char *km_kernel_text(const char *name);
km_status km_refuse_buffer(uint64_t bytes, uint64_t largest, km_error *error);

/* NVIDIA's spelling of a UUID. */
typedef struct km_uuid_text {
    char text[48];
} km_uuid_text;
km_uuid_text km_gpu_uuid_text(const unsigned char bytes[16]);
