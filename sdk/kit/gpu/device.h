/* The interface to a device that runs kernels. cuda/, opencl/ and glsl/ each implement it, and a
 * plugin links one of them. Most kernels need only gpu/task.h, which is built on this.
 *
 * Plugins fill these structs by position, so new members go at the end. */
#pragma once

#include "support.h"

KM_BEGIN_C

enum { KM_MOST_ARGUMENTS = 32, KM_MOST_GROUPS_YZ = 65535 };

struct km_gpu_work;

/* A device's limits. This is the first member of each API's own struct, such as km_cuda. A group is
 * CUDA's block, a unit its multiprocessor, and local memory its shared memory. */
typedef struct km_gpu {
    bool is_cpu;
    bool groups_can_meet;  /* a group can read what another of the same launch has written */
    bool has_wide_atomics; /* of 64 bits, in local memory */
    int units;
    int group;            /* threads in a group by default: GROUP in the kernels */
    int largest_group;    /* in threads */
    int64_t local_bytes;  /* of one group, at most */
    int64_t cache_bytes;  /* of the last level */
    int64_t longest_loop; /* iterations after which the driver ends a kernel's loop, or 0 */
    void *eviction_buffer;
    bool has_warps; /* of 32 threads, which kernels reach through KM_PTX */
    /* Records the work, so that km_gpu_run() replays it. NULL if the API has no graphs. */
    km_status (*record)(struct km_gpu *gpu, struct km_gpu_work *work, km_error *error);
    int64_t least_eviction_bytes; /* where `cache_bytes` is a guess, what empties any cache */
} km_gpu;

typedef enum km_gpu_type {
    KM_GPU_UNTYPED, /* only the size is known; GLSL then takes 4 bytes as an int, others as a buffer
                     */
    KM_GPU_BUFFER,
    KM_GPU_INT32,
    KM_GPU_F32,
    KM_GPU_F64
} km_gpu_type;

/* A kernel's argument. Make one with the functions below, or KM_INT or km_gpu_upload() in task.h.
 */
typedef struct km_gpu_argument {
    size_t size; /* 0 ends a list */
    union {
        void *buffer;
        int32_t integer;
        float f32;
        double f64;
    };
    km_gpu_type type;
} km_gpu_argument;

static inline km_gpu_argument km_gpu_argument_of(km_gpu_type type, const void *value, size_t size)
{
    km_gpu_argument argument = {size, {NULL}, type};
    memcpy(&argument.buffer, value, size);
    return argument;
}

static inline km_gpu_argument km_gpu_buffer_argument(void *value)
{
    return km_gpu_argument_of(KM_GPU_BUFFER, &value, sizeof value);
}

static inline km_gpu_argument km_gpu_int_argument(int32_t value)
{
    return km_gpu_argument_of(KM_GPU_INT32, &value, sizeof value);
}

static inline km_gpu_argument km_gpu_f32_argument(float value)
{
    return km_gpu_argument_of(KM_GPU_F32, &value, sizeof value);
}

static inline km_gpu_argument km_gpu_f64_argument(double value)
{
    return km_gpu_argument_of(KM_GPU_F64, &value, sizeof value);
}

/* One launch of one kernel. Plugins give its members by position, so their order stays. */
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding)
typedef struct km_gpu_launch {
    const char *file;     /* without its folder and suffix */
    const char *name;     /* of the kernel in that file */
    int64_t groups;       /* in the first dimension */
    int threads;          /* of a group, in the first dimension */
    int64_t local_bytes;  /* of a group's SCRATCH */
    bool starts_early;    /* where the device can; see WHEN_READY in opencl/dialect.cl */
    uint32_t value_bytes; /* chooses the precision, if `precision` is NULL */
    km_gpu_argument arguments[KM_MOST_ARGUMENTS + 1];
    void *kernel;                       /* set by km_gpu_prepare() */
    void *addresses[KM_MOST_ARGUMENTS]; /* of the arguments' values; set by km_gpu_prepare() */
    /* The second and third dimension, where 0 counts as 1. Groups go up to KM_MOST_GROUPS_YZ. */
    int64_t groups_y, groups_z;
    int threads_y, threads_z;
    const km_precision *precision; /* that the kernel is compiled in: its `real` */
    /* Of a thread, or 0. For NVIDIA's OpenCL, which has no launch bounds. The first launch from a
     * file sets this for the whole file. */
    int most_registers;
} km_gpu_launch;

/* One iteration: the launches in order, and then `enqueue`, if that is set. It calls a library,
 * which must queue its work on the device's own stream or queue; see the API's runtime.h. */
typedef struct km_gpu_work {
    km_gpu_launch *launches;
    int launch_count;
    km_status (*enqueue)(void *library, km_error *error);
    void *library; /* passed to `enqueue` */
    /* Set by km_gpu.record(), even if that fails. */
    void *graphs;
    void (*free_graphs)(void *graphs);
} km_gpu_work;

/* For km_plugin. */
km_status km_gpu_describe(km_inventory *inventory, km_error *error);
km_status km_gpu_open(uint32_t index, void **device, km_error *error);
extern const char *const km_gpu_variables[];
/* For km_kernel. */
extern const char *const km_gpu_dispatches[];
extern const km_kernel *const km_gpu_wrappers[];

/* Makes this the device that the calls below go to. Declines a precision that it lacks; NULL asks
 * for none. */
km_status km_gpu_make_current(km_gpu *gpu, const km_precision *precision, km_error *error);
/* The same, for the real precision of that size. */
km_status km_gpu_select(km_gpu *gpu, uint32_t value_bytes, km_error *error);
km_status km_gpu_allocate(km_gpu *gpu, uint64_t bytes, void **buffer, km_error *error);
void km_gpu_free(void *buffer);
/* Both return when the copy is done. */
km_status km_gpu_write(km_gpu *gpu, void *buffer, const void *source, uint64_t bytes,
                       km_error *error);
km_status km_gpu_read(km_gpu *gpu, void *buffer, void *target, uint64_t bytes, km_error *error);

/* Finds or compiles the kernel, and binds the arguments. Call km_gpu_release() even if it fails. */
km_status km_gpu_prepare(km_gpu *gpu, km_gpu_launch *launch, km_error *error);
void km_gpu_release(km_gpu_launch *launch);
/* Queues the work `iterations` times, waits, and gives the device's time for all of it, unless
 * `device_ns` is NULL. */
km_status km_gpu_run(km_gpu *gpu, km_gpu_work work, uint64_t iterations, double *device_ns,
                     km_error *error);
/* Queues the work once, and does not wait: for another work's `enqueue`. GLSL lacks this. */
km_status km_gpu_enqueue(km_gpu *gpu, km_gpu_work work, km_error *error);

/* The text of an embedded OpenCL or GLSL file, or NULL. kmeter_add_plugin() generates this. */
const char *km_kernel_text(const char *name);
/* Returns KM_OUT_OF_MEMORY, with a message about a buffer beyond the device's limit. */
km_status km_refuse_buffer(uint64_t bytes, uint64_t largest, km_error *error);

/* A UUID as NVIDIA's tools print it: GPU-xxxxxxxx-xxxx-... */
typedef struct km_uuid_text {
    char text[48];
} km_uuid_text;
km_uuid_text km_gpu_uuid_text(const unsigned char bytes[16]);
/* The same, but "MIG-..." for a part of a card, which NVIDIA names as in "A100 MIG 1g.5gb". */
km_uuid_text km_gpu_device_id(const char *name, const unsigned char uuid[16]);

KM_END_C
