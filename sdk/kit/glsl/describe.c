/* Finds and opens OpenGL devices through EGL, without a display. */
#include "glsl/runtime.h"

#include "gpu/eviction.h"

#include <stdlib.h>

enum { MOST_DEVICES = 64, GROUP = 256, USUAL_UNITS = 64, LLVMPIPE_TURNS = 65000 };
/* Of GL_EXT_memory_object and GL_NV_shader_thread_group. */
enum { DEVICE_UUID = 0x9597, SM_COUNT = 0x933B };

const char *const km_gpu_dispatches[] = {NULL};
const km_kernel *const km_gpu_wrappers[] = {NULL};
const char *const km_gpu_variables[] = {"__GL_*",    "__EGL_*",   "EGL_*", "MESA_*", "LIBGL_*",
                                        "GALLIUM_*", "GALLIVM_*", "LP_*",  NULL};

static bool has_extension(const char *name)
{
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    while (count-- > 0)
        if (strcmp((const char *)glGetStringi(GL_EXTENSIONS, (GLuint)count), name) == 0)
            return true;
    return false;
}

static const char *text_of(GLenum what)
{
    const GLubyte *text = glGetString(what);
    return text ? (const char *)text : "";
}

static GLint number_of(GLenum what)
{
    GLint number = 0;
    glGetIntegerv(what, &number);
    return number;
}

/* OpenGL does not tell the cache's size, so a large one is assumed. */
static void read_limits(km_glsl *glsl)
{
    const bool is_cpu =
        strstr(text_of(GL_RENDERER), "llvmpipe") || strstr(text_of(GL_RENDERER), "softpipe");
    glsl->gpu = (km_gpu){.is_cpu = is_cpu,
                         .units = has_extension("GL_NV_shader_thread_group") ? number_of(SM_COUNT)
                                                                             : USUAL_UNITS,
                         .group = GROUP,
                         .largest_group = GROUP,
                         .local_bytes = number_of(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE),
                         .cache_bytes = (is_cpu ? 32 : 48) << 20,
                         .longest_loop = is_cpu ? LLVMPIPE_TURNS : 0};
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &glsl->largest_buffer);
    glGetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_COUNT, 0, &glsl->most_groups);
    const int64_t assumed_memory = 8LL << 30, swept_bytes = 16LL * GROUP * glsl->most_groups;
    if (!is_cpu)
        glsl->gpu.least_eviction_bytes =
            km_blind_eviction_bytes(assumed_memory, KM_LESSER(glsl->largest_buffer, swept_bytes));
    glGenQueries(2, glsl->stamps);
}

static bool start_device(EGLDeviceEXT device, km_glsl *glsl)
{
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3,
                                     EGL_NONE};
    *glsl = (km_glsl){.display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL)};
    if (!glsl->display || !eglInitialize(glsl->display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        return false;
    glsl->context = eglCreateContext(glsl->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (!glsl->context || km_gpu_make_current(&glsl->gpu, NULL, &(km_error){0}) != KM_OK)
        return false;
    read_limits(glsl);
    return true;
}

static km_uuid_text id_of(const km_glsl *glsl, uint32_t index)
{
    void (*read_bytes)(GLenum, GLuint, GLubyte *) =
        (void (*)(GLenum, GLuint, GLubyte *))eglGetProcAddress("glGetUnsignedBytei_vEXT");
    GLubyte bytes[16] = {0};
    km_uuid_text id = {"cpu"};
    if (glsl->gpu.is_cpu)
        return id;
    if (read_bytes && has_extension("GL_EXT_memory_object")) {
        read_bytes(DEVICE_UUID, 0, bytes);
        return km_gpu_uuid_text(bytes);
    }
    (void)snprintf(id.text, sizeof id.text, "opengl-%u", index);
    return id;
}

static void add_device(km_inventory *inventory, const km_glsl *glsl, uint32_t index)
{
    const km_uuid_text id = id_of(glsl, index);
    inventory->add_device(inventory,
                          &(km_device){sizeof(km_device), 0, glsl->gpu.is_cpu ? "cpu" : "gpu",
                                       text_of(GL_RENDERER), id.text});
    inventory->add_device_fact(inventory, "driver", text_of(GL_VERSION));
    inventory->add_device_fact(inventory, "glsl", text_of(GL_SHADING_LANGUAGE_VERSION));
    if (has_extension("GL_NV_shader_thread_group"))
        km_add_fact(inventory, inventory->add_device_fact, "units", "%d", glsl->gpu.units);
    km_add_size_fact(inventory, "local_memory", glsl->gpu.local_bytes);
    km_add_size_fact(inventory, "largest_allocation", glsl->largest_buffer);
    inventory->add_device_fact(inventory, "f64", "yes");
}

/* Starts the devices that have compute shaders, up to the one at `wanted`. Returns how many. */
static uint32_t visit_devices(uint32_t wanted, km_glsl *glsl, km_inventory *inventory)
{
    const PFNEGLQUERYDEVICESEXTPROC list =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    uint32_t started = 0;
    if (!list || !list(MOST_DEVICES, devices, &count))
        return 0;
    for (EGLint i = 0; i < count && started <= wanted; i++) {
        if (!start_device(devices[i], glsl))
            continue;
        if (inventory)
            add_device(inventory, glsl, started);
        started++;
    }
    return started;
}

km_status km_gpu_describe(km_inventory *inventory, km_error *error)
{
    km_glsl glsl;
    return visit_devices(MOST_DEVICES, &glsl, inventory)
               ? KM_OK
               : KM_FAIL(error, KM_UNAVAILABLE,
                         "EGL has no device with OpenGL 4.3; install your GPU's EGL driver, or "
                         "libegl-mesa0 and libgl1-mesa-dri for the CPU");
}

km_status km_gpu_open(uint32_t index, void **device, km_error *error)
{
    if (!(*device = calloc(1, sizeof(km_glsl))))
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "the host has no memory left");
    return visit_devices(index, *device, NULL) > index
               ? KM_OK
               : KM_FAIL(error, KM_UNAVAILABLE, "OpenGL device %u is gone", index);
}
