/* The vtable of every CUDA, OpenCL and GLSL kernel. A kernel supplies only its `build`, which
 * uploads arrays and lists launches. After a failure those calls do nothing, and `status` keeps it.
 */
#pragma once

#include "gpu/device.h"

enum { KM_MOST_BUFFERS = 24, KM_MOST_LAUNCHES = 4 };

typedef struct km_gpu_task {
    km_gpu *gpu;
    const km_case *request;
    uint32_t value_bytes;
    km_gpu_argument input, output;
    km_gpu_work work;
    void (*close_library)(void *library);

    /* While it is built. */
    km_pool pool;
    km_setup *setup;
    km_status status;
    km_error *error;

    void *buffers[KM_MOST_BUFFERS];
    int buffer_count;
    km_gpu_launch launches[KM_MOST_LAUNCHES];
} km_gpu_task;

/* The km_kernel.data of such a kernel. */
typedef struct km_gpu_kernel {
    km_status (*build)(km_gpu_task *task, km_error *error);
} km_gpu_kernel;

/* A buffer of `count` items, left as it comes if `source` is NULL. */
km_gpu_argument km_gpu_upload(km_gpu_task *task, const void *source, int64_t count, size_t size);
#define KM_UPLOAD(task, array, count) km_gpu_upload(task, array, count, sizeof *(array))
#define KM_UPLOAD_VALUES(task, array, count) km_gpu_upload(task, array, count, (task)->value_bytes)
#define KM_INT(value) ((km_gpu_argument){sizeof(int32_t), .integer = (int32_t)(value)})
#define KM_ARGUMENTS(...) .arguments = {__VA_ARGS__}

/* `threads` of 0 is the ordinary group. A launch of no groups is left out. */
km_status km_gpu_add_launch(km_gpu_task *task, km_gpu_launch launch);
/* Groups that give each of `count` items a thread. */
int64_t km_gpu_groups_for(const km_gpu_task *task, int64_t count);
/* The bytes of so many numbers a thread of an ordinary group. */
int64_t km_gpu_scratch(const km_gpu_task *task, int64_t numbers);

km_status km_gpu_task_setup(const km_case *request, km_setup *setup, km_error *error);
km_status km_gpu_task_run(void *state, uint64_t iterations, km_timing *timing, km_error *error);
km_status km_gpu_task_verify(void *state, void *output, km_error *error);
void km_gpu_task_teardown(void *state);
km_status km_gpu_task_write(void *state, uint32_t vector, const void *bytes, km_error *error);
km_status km_gpu_task_evict(void *state, km_error *error);

#define KM_GPU_KERNEL(workload_name, version, builder, ...)                                        \
    {                                                                                              \
        .size = sizeof(km_kernel), .workload = (workload_name), .workload_version = (version),     \
        .precisions = km_both_precisions, .data = &(const km_gpu_kernel){builder},                 \
        .setup = km_gpu_task_setup, .run = km_gpu_task_run, .verify = km_gpu_task_verify,          \
        .teardown = km_gpu_task_teardown, .write = km_gpu_task_write, .evict = km_gpu_task_evict,  \
        __VA_ARGS__                                                                                \
    }

#define KM_DEFINE_GPU_PLUGIN(...)                                                                  \
    KM_DEFINE_PLUGIN(.variables = km_gpu_variables, .describe = km_gpu_describe,                   \
                     .open = km_gpu_open, __VA_ARGS__)

extern const km_kernel km_gpu_stream, km_gpu_empty_launch, km_gpu_fma, km_gpu_nbody_naive,
    km_gpu_nbody_tuned;
