/* Finds and opens OpenCL devices. */
#include "opencl/runtime.h"

#include "gpu/cg.h"

#include "gpu/eviction.h"
#include "platform.h"

#include <stdlib.h>

#ifndef CL_DEVICE_UUID_KHR
#define CL_DEVICE_UUID_KHR 0x106A
#endif

enum { MOST_PLATFORMS = 16, MOST_DEVICES = 64, MOST_GROUP = 256, LEAST_GROUP = 32 };

const char *const km_gpu_dispatches[] = {NULL};
const km_kernel *const km_gpu_wrappers[] = {&km_gpu_cg, NULL};
const char *const km_gpu_variables[] = {"OCL_*",     "OPENCL_*",    "POCL_*", "OCLGRIND_*",
                                        "CUDA_*",    "GPU_*",       "ROCR_*", "HSA_*",
                                        "RUSTICL_*", "CL_CONFIG_*", NULL};

struct text {
    char text[8192];
};

static struct text device_text(cl_device_id device, cl_device_info what)
{
    struct text found = {""};
    (void)clGetDeviceInfo(device, what, sizeof found.text - 1, found.text, NULL);
    return found;
}

/* Reads a number of up to 64 bits. Narrower ones come out right on a little-endian host. */
static int64_t device_number(cl_device_id device, cl_device_info what)
{
    int64_t number = 0;
    (void)clGetDeviceInfo(device, what, sizeof number, &number, NULL);
    return number;
}

static cl_uint list_devices(cl_device_id devices[MOST_DEVICES])
{
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint platform_count = 0, count = 0;
    if (clGetPlatformIDs(MOST_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        return 0;
    for (cl_uint i = 0, added = 0;
         i < KM_LESSER(platform_count, MOST_PLATFORMS) && count < MOST_DEVICES; i++)
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, MOST_DEVICES - count, devices + count,
                           &added) == CL_SUCCESS)
            count = KM_LESSER(count + added, MOST_DEVICES);
    return count;
}

static const char *kind_of(cl_device_id device)
{
    const int64_t type = device_number(device, CL_DEVICE_TYPE);
    if (type & CL_DEVICE_TYPE_CPU)
        return "cpu";
    return type & CL_DEVICE_TYPE_GPU ? "gpu" : "accelerator";
}

static km_uuid_text id_of(cl_device_id device, cl_uint index)
{
    unsigned char bytes[16];
    km_uuid_text id = {"cpu"};
    if (strcmp(kind_of(device), "cpu") == 0)
        return id;
    if (clGetDeviceInfo(device, CL_DEVICE_UUID_KHR, sizeof bytes, bytes, NULL) == CL_SUCCESS)
        return km_gpu_device_id(device_text(device, CL_DEVICE_NAME).text, bytes);
    (void)snprintf(id.text, sizeof id.text, "opencl-%u", index);
    return id;
}

static void add_device(km_inventory *inventory, cl_device_id device, cl_uint index)
{
    const km_uuid_text id = id_of(device, index);
    const struct text name = device_text(device, CL_DEVICE_NAME),
                      driver = device_text(device, CL_DRIVER_VERSION);
    struct text platform_version = {""};
    cl_platform_id platform = NULL;
    (void)clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    (void)clGetPlatformInfo(platform, CL_PLATFORM_VERSION, sizeof platform_version.text - 1,
                            platform_version.text, NULL);
    const int64_t cache_bytes = device_number(device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
    inventory->add_device(inventory, &(km_device){sizeof(km_device), 0, kind_of(device), name.text,
                                                  id.text, (uint64_t)cache_bytes});
    inventory->add_device_fact(inventory, "driver", driver.text);
    inventory->add_device_fact(inventory, "platform", platform_version.text);
    km_add_fact(inventory, inventory->add_device_fact, "units", "%d",
                (int)device_number(device, CL_DEVICE_MAX_COMPUTE_UNITS));
    km_add_fact(inventory, inventory->add_device_fact, "max_clock", "%d MHz",
                (int)device_number(device, CL_DEVICE_MAX_CLOCK_FREQUENCY));
    km_add_size_fact(inventory, "cache", cache_bytes);
    km_add_size_fact(inventory, "local_memory", device_number(device, CL_DEVICE_LOCAL_MEM_SIZE));
    km_add_size_fact(inventory, "memory", device_number(device, CL_DEVICE_GLOBAL_MEM_SIZE));
    km_add_size_fact(inventory, "largest_allocation",
                     device_number(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE));
    inventory->add_device_fact(inventory, "f64",
                               device_number(device, CL_DEVICE_DOUBLE_FP_CONFIG) ? "yes" : "no");
}

/* The folder of PoCL's cache if that cannot be written, else "". PoCL has tried to create it. */
static struct text closed_pocl_cache(void)
{
    static const char *const places[][2] = {{"POCL_CACHE_DIR", ""},
                                            {"XDG_CACHE_HOME", "/pocl/kcache"},
                                            {"HOME", "/.cache/pocl/kcache"}};
    struct text folder = {""};
    for (size_t i = 0; i < sizeof places / sizeof *places && !*folder.text; i++) {
        const char *value = getenv(places[i][0]);
        if (value && *value)
            (void)snprintf(folder.text, sizeof folder.text, "%s%s", value, places[i][1]);
    }
    return km_platform_can_write(folder.text) ? (struct text){""} : folder;
}

static km_status explain_no_device(km_error *error)
{
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint count = 0;
    struct text name = {""};
    if (clGetPlatformIDs(MOST_PLATFORMS, platforms, &count) != CL_SUCCESS || !count)
        return KM_FAIL(error, KM_UNAVAILABLE,
                       "no OpenCL device was found; install your GPU's OpenCL driver, or "
                       "pocl-opencl-icd for the CPU");
    const struct text cache = closed_pocl_cache();
    for (cl_uint i = 0; i < KM_LESSER(count, MOST_PLATFORMS); i++) {
        (void)clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name.text - 1, name.text,
                                NULL);
        if (strstr(name.text, "Portable Computing Language") && *cache.text)
            return KM_FAIL(
                error, KM_UNAVAILABLE,
                "PoCL offers no device, since it cannot write its cache in '%.400s'; set "
                "POCL_CACHE_DIR to a folder that you can write",
                cache.text);
    }
    return KM_FAIL(error, KM_UNAVAILABLE,
                   "no OpenCL device was found, though the driver '%.100s' is there; check that "
                   "this user may open the device, and the driver's variables",
                   name.text);
}

km_status km_gpu_describe(km_inventory *inventory, km_error *error)
{
    cl_device_id devices[MOST_DEVICES];
    const cl_uint count = list_devices(devices);
    for (cl_uint index = 0; index < count; index++)
        add_device(inventory, devices[index], index);
    return count ? KM_OK : explain_no_device(error);
}

static km_gpu limits_of(cl_device_id device)
{
    /* GPUs report a cache other than their last level, so assume a large one. */
    const int64_t least_gpu_cache = 48 << 20, least_cpu_cache = 8 << 20;
    km_gpu gpu = {.is_cpu = strcmp(kind_of(device), "cpu") == 0,
                  .units = (int)device_number(device, CL_DEVICE_MAX_COMPUTE_UNITS),
                  .group = MOST_GROUP,
                  .largest_group = (int)device_number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE),
                  .local_bytes = device_number(device, CL_DEVICE_LOCAL_MEM_SIZE)};
    gpu.cache_bytes = KM_GREATER(device_number(device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE),
                                 gpu.is_cpu ? least_cpu_cache : least_gpu_cache);
    gpu.cache_bytes =
        KM_LESSER(gpu.cache_bytes, device_number(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE) / 4);
    if (!gpu.is_cpu)
        gpu.least_eviction_bytes =
            km_blind_eviction_bytes(device_number(device, CL_DEVICE_GLOBAL_MEM_SIZE),
                                    device_number(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE));
    while (gpu.group > gpu.largest_group)
        gpu.group /= 2;
    return gpu;
}

static km_status start_device(km_opencl *opencl, km_error *error)
{
    cl_int outcome = CL_SUCCESS;
    if (opencl->gpu.group < LEAST_GROUP)
        return KM_FAIL(error, KM_UNSUPPORTED,
                       "the kernels need groups of %d threads, and the device has %d", LEAST_GROUP,
                       opencl->gpu.largest_group);
    opencl->context = clCreateContext(NULL, 1, &opencl->device, NULL, NULL, &outcome);
    KM_TRY(km_opencl_status(outcome, "clCreateContext", error));
    opencl->queue =
        clCreateCommandQueue(opencl->context, opencl->device, CL_QUEUE_PROFILING_ENABLE, &outcome);
    return km_opencl_status(outcome, "clCreateCommandQueue", error);
}

km_status km_gpu_open(uint32_t index, void **device, km_error *error)
{
    cl_device_id devices[MOST_DEVICES];
    if (index >= list_devices(devices))
        return KM_FAIL(error, KM_UNAVAILABLE, "OpenCL device %u is gone", index);
    km_opencl *opencl = *device = calloc(1, sizeof *opencl);
    if (!opencl)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "the host has no memory left");
    cl_device_id found = devices[index];
    *opencl =
        (km_opencl){.gpu = limits_of(found),
                    .device = found,
                    .largest_buffer = (cl_ulong)device_number(found, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
                    .has_f64 = device_number(found, CL_DEVICE_DOUBLE_FP_CONFIG) != 0};
    const struct text extensions = device_text(found, CL_DEVICE_EXTENSIONS);
    opencl->gpu.has_wide_atomics = strstr(extensions.text, "cl_khr_int64_base_atomics") != NULL;
    opencl->takes_ptx = strstr(extensions.text, "cl_nv_compiler_options") &&
                        device_number(found, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) >= 7;
    opencl->gpu.has_warps = opencl->takes_ptx;
    return start_device(opencl, error);
}
