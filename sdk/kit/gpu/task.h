/* The km_kernel functions for a kernel on CUDA, OpenCL or GLSL. The kernel supplies only `build`,
 * which uploads arrays and lists the launches of one iteration.
 *
 * Once an upload or a launch has failed, later ones do nothing, and set-up ends with that first
 * error. So `build` need not check each call. */
#pragma once

#include "gpu/device.h"

KM_BEGIN_C

/* The room that a task starts with. Both lists grow beyond it as needed. */
enum { KM_MOST_BUFFERS = 24, KM_MOST_LAUNCHES = 4 };

typedef struct km_gpu_buffer {
    void *handle;
    uint64_t bytes;
} km_gpu_buffer;

typedef struct km_gpu_task {
    km_gpu *gpu;
    const km_case *request;
    uint32_t value_bytes;          /* 4 if `precision` is NULL */
    km_gpu_argument input, output; /* the problem's two vectors */
    km_gpu_work work;
    void (*close_library)(void *library); /* frees work.library; may be NULL */

    /* Valid during `build` only. */
    km_pool pool; /* host memory for conversions */
    km_setup *setup;
    km_status status; /* of the first call that failed */
    km_error *error;

    /* What teardown frees. Adding to a list may move it. */
    km_gpu_buffer *buffers;
    int buffer_count;
    km_gpu_launch *launches;
    int buffer_capacity, launch_capacity;

    const km_precision *precision; /* NULL for a workload's own, such as "u32" */
    km_pool transpose;             /* which `request` may point into; see product.h */
} km_gpu_task;

/* The km_kernel.data of a GPU kernel. */
typedef struct km_gpu_kernel {
    km_status (*build)(km_gpu_task *task, km_error *error);
} km_gpu_kernel;

/* A device buffer with a copy of `count` items of `size` bytes; uninitialized if `source` is NULL.
 * The task counts it in `memory_bytes`, and frees it. */
km_gpu_argument km_gpu_upload(km_gpu_task *task, const void *source, int64_t count, size_t size);
#define KM_UPLOAD(task, array, count) km_gpu_upload(task, array, count, sizeof *(array))
#define KM_UPLOAD_VALUES(task, array, count) km_gpu_upload(task, array, count, (task)->value_bytes)
/* The size of a km_sum; see gpu/numbers.cl. It differs from `value_bytes` in f16 and bf16. */
uint32_t km_gpu_sum_bytes(const km_gpu_task *task);
/* Frees a buffer from km_gpu_upload() that only the set-up needed, and stops counting it. */
void km_gpu_discard(km_gpu_task *task, km_gpu_argument buffer);
#define KM_INT(value) km_gpu_int_argument((int32_t)(value))
/* For a kernel's parameter of the type `real`. */
km_gpu_argument km_gpu_real_argument(const km_gpu_task *task, double value);
/* For the initializer of a km_gpu_launch. */
#define KM_ARGUMENTS(...) .arguments = {__VA_ARGS__}

/* Appends a launch to the iteration, unless its `groups` is 0. Its `threads` default to gpu->group,
 * and its `precision` to the task's. */
km_status km_gpu_add_launch(km_gpu_task *task, km_gpu_launch launch);
/* Runs such a launch once and waits for it, as a step of the set-up. */
km_status km_gpu_launch_now(km_gpu_task *task, km_gpu_launch launch);
/* Times a few launches that each could do the work, as the case will be timed, and adds the
 * fastest. Near ties go to the first. Returns its index. */
int km_gpu_add_fastest_launch(km_gpu_task *task, const km_gpu_launch *launches, int count);
/* How many groups of the default size give each of `count` items a thread. */
int64_t km_gpu_groups_for(const km_gpu_task *task, int64_t count);
/* The `local_bytes` that give each thread of such a group so many numbers of SCRATCH. */
int64_t km_gpu_scratch(const km_gpu_task *task, int64_t numbers);

km_status km_gpu_task_setup(const km_case *request, km_setup *setup, km_error *error);
km_status km_gpu_task_run(void *state, uint64_t iterations, km_timing *timing, km_error *error);
km_status km_gpu_task_verify(void *state, void *output, km_error *error);
void km_gpu_task_teardown(void *state);
km_status km_gpu_task_write(void *state, uint32_t vector, const void *bytes, km_error *error);
km_status km_gpu_task_evict(void *state, km_error *error);

/* Initializes a km_kernel. The last arguments are further members: .name, .help, .options. */
#define KM_GPU_KERNEL(workload_name, version, builder, ...)                                        \
    KM_GPU_KERNEL_IN(km_both_precisions, km_gpu_wrappers, workload_name, version, builder,         \
                     __VA_ARGS__)
/* The same, with other lists for `precisions` and `wrappers`. */
#define KM_GPU_KERNEL_IN(precision_list, wrapper_list, workload_name, version, builder, ...)       \
    KM_MERGED(km_kernel, (__VA_ARGS__), .size = sizeof(km_kernel), .workload_version = (version),  \
              .workload = (workload_name), .precisions = (precision_list),                         \
              .data = KM_LASTING_ARRAY(km_gpu_kernel, {builder}), .setup = km_gpu_task_setup,      \
              .run = km_gpu_task_run, .verify = km_gpu_task_verify,                                \
              .teardown = km_gpu_task_teardown, .write = km_gpu_task_write,                        \
              .evict = km_gpu_task_evict, .dispatches = km_gpu_dispatches,                         \
              .wrappers = (wrapper_list))

/* Defines kmeter_plugin(), with the devices of the API that the plugin links. */
#define KM_DEFINE_GPU_PLUGIN(...)                                                                  \
    KM_DEFINE_PLUGIN_WITH((__VA_ARGS__), .flags = KM_FLAGS, .variables = km_gpu_variables,         \
                          .describe = km_gpu_describe, .open = km_gpu_open)

KM_END_C
