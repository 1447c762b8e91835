/* Uses every function, variable, member, constant and macro of these headers of 1.0.0. */
#include "gpu/device.h"
#include "gpu/task.h"

#if !defined(KM_UPLOAD) || !defined(KM_UPLOAD_VALUES) || !defined(KM_INT) ||                       \
    !defined(KM_ARGUMENTS) || !defined(KM_GPU_KERNEL) || !defined(KM_DEFINE_GPU_PLUGIN)
#error "a macro is gone"
#endif

#define AT(type, member) offsetof(km_##type, member)
#define AT2(type, a, b) AT(type, a), AT(type, b)
#define AT4(type, a, b, c, d) AT2(type, a, b), AT2(type, c, d)

const void *const frozen_symbols[] = {
    km_gpu_describe,   km_gpu_open,       km_gpu_select,      km_gpu_allocate,
    km_gpu_free,       km_gpu_write,      km_gpu_read,        km_gpu_prepare,
    km_gpu_release,    km_gpu_run,        km_refuse_buffer,   km_gpu_uuid_text,
    km_gpu_upload,     km_gpu_add_launch, km_gpu_groups_for,  km_gpu_scratch,
    km_gpu_task_setup, km_gpu_task_run,   km_gpu_task_verify, km_gpu_task_teardown,
    km_gpu_task_write, km_gpu_task_evict, &km_gpu_variables};

const size_t frozen_members[] = {
    AT4(gpu, is_cpu, groups_can_meet, has_wide_atomics, units),
    AT4(gpu, group, largest_group, local_bytes, cache_bytes),
    AT2(gpu, longest_loop, eviction_buffer),
    AT4(gpu_argument, size, buffer, integer, f32),
    AT(gpu_argument, f64),
    AT4(gpu_launch, file, name, groups, threads),
    AT4(gpu_launch, local_bytes, starts_early, value_bytes, arguments),
    AT2(gpu_launch, kernel, addresses),
    AT4(gpu_work, launches, launch_count, enqueue, library),
    AT(uuid_text, text),
    AT4(gpu_task, gpu, request, value_bytes, input),
    AT4(gpu_task, output, work, close_library, pool),
    AT4(gpu_task, setup, status, error, buffers),
    AT2(gpu_task, buffer_count, launches),
    AT(gpu_kernel, build),
};

const int frozen_constants[] = {KM_MOST_ARGUMENTS, KM_MOST_BUFFERS, KM_MOST_LAUNCHES};
