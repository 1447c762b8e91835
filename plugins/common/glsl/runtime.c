/* Memory, shaders and timing on OpenGL. */
#include "glsl/runtime.h"

km_status km_gl_status(const char *doing, km_error *error)
{
    const GLenum outcome = glGetError();
    if (outcome == GL_OUT_OF_MEMORY)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "out of memory while %s", doing);
    return outcome == GL_NO_ERROR
               ? KM_OK
               : KM_FAIL(error, KM_ERROR, "OpenGL error 0x%x while %s", outcome, doing);
}

km_status km_gpu_select(km_gpu *gpu, uint32_t value_bytes, km_error *error)
{
    const km_glsl *glsl = (km_glsl *)gpu;
    (void)value_bytes;
    if (eglGetCurrentContext() && eglGetCurrentContext() != glsl->context)
        (void)eglMakeCurrent(eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE,
                             EGL_NO_CONTEXT);
    return eglMakeCurrent(glsl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, glsl->context)
               ? KM_OK
               : KM_FAIL(error, KM_ERROR, "eglMakeCurrent failed with error 0x%x", eglGetError());
}

km_status km_gpu_allocate(km_gpu *gpu, uint64_t bytes, void **buffer, km_error *error)
{
    GLuint name = 0;
    if (bytes > (uint64_t)((km_glsl *)gpu)->largest_buffer)
        return km_refuse_buffer(bytes, (uint64_t)((km_glsl *)gpu)->largest_buffer, error);
    glGenBuffers(1, &name);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, name);
    glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)bytes, NULL, GL_STATIC_DRAW);
    *buffer = km_gl_handle(name);
    return km_gl_status("allocating", error);
}

void km_gpu_free(void *buffer)
{
    glDeleteBuffers(1, &(GLuint){km_gl_name(buffer)});
}

km_status km_gpu_write(km_gpu *gpu, void *buffer, const void *source, uint64_t bytes,
                       km_error *error)
{
    (void)gpu;
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, km_gl_name(buffer));
    glBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, (GLsizeiptr)bytes, source);
    glFinish();
    return km_gl_status("writing a buffer", error);
}

/* A driver moves a buffer that is read to the host's memory, so a copy is read instead. */
km_status km_gpu_read(km_gpu *gpu, void *buffer, void *target, uint64_t bytes, km_error *error)
{
    GLuint copy = 0;
    (void)gpu;
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGenBuffers(1, &copy);
    glBindBuffer(GL_COPY_READ_BUFFER, km_gl_name(buffer));
    glBindBuffer(GL_COPY_WRITE_BUFFER, copy);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)bytes, NULL, GL_STREAM_READ);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, (GLsizeiptr)bytes);
    glGetBufferSubData(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)bytes, target);
    glDeleteBuffers(1, &copy);
    return km_gl_status("reading a buffer", error);
}

static bool is_integer(km_gpu_argument argument)
{
    return argument.size == sizeof(int32_t);
}

km_status km_gpu_prepare(km_gpu *gpu, km_gpu_launch *launch, km_error *error)
{
    char head[256], place[256], log[2048] = "";
    const char *texts[] = {head, km_kernel_text("dialect"), place, km_kernel_text(launch->file)};
    GLint linked = 0;
    if (!texts[3])
        return KM_FAIL(error, KM_ERROR, "the plugin has no %s.comp", launch->file);
    if (launch->groups > ((km_glsl *)gpu)->most_groups)
        return KM_FAIL(error, KM_UNSUPPORTED, "the device launches at most %d groups",
                       ((km_glsl *)gpu)->most_groups);
    (void)snprintf(head, sizeof head, "#version 430\n#define KM_VALUE_BYTES %u\n#define GROUP %d\n",
                   launch->value_bytes, launch->threads);
    (void)snprintf(place, sizeof place, "#define KERNEL_%s\n#line 1\n", launch->name);
    const GLuint program =
        glCreateShaderProgramv(GL_COMPUTE_SHADER, sizeof texts / sizeof *texts, texts);
    launch->kernel = km_gl_handle(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        return KM_FAIL(error, KM_ERROR, "%s.comp does not compile: %s", launch->file, log);
    }
    for (int i = 0; launch->arguments[i].size; i++)
        if (is_integer(launch->arguments[i]))
            glProgramUniform1i(program, i, launch->arguments[i].integer);
    return km_gl_status("setting a shader's arguments", error);
}

void km_gpu_release(km_gpu_launch *launch)
{
    glDeleteProgram(km_gl_name(launch->kernel));
    launch->kernel = NULL;
}

static void dispatch(const km_gpu_launch *launch)
{
    glUseProgram(km_gl_name(launch->kernel));
    for (GLuint i = 0; launch->arguments[i].size; i++)
        if (!is_integer(launch->arguments[i]))
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i, km_gl_name(launch->arguments[i].buffer));
    glDispatchCompute((GLuint)launch->groups, 1, 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

/* llvmpipe's timer leaves compute shaders out, so there the host's clock counts. */
km_status km_gpu_run(km_gpu *gpu, km_gpu_work work, uint64_t iterations, double *device_ns,
                     km_error *error)
{
    const GLuint *stamps = ((km_glsl *)gpu)->stamps;
    const bool timed = device_ns && !gpu->is_cpu;
    GLuint64 times_ns[2] = {0};
    if (timed)
        glQueryCounter(stamps[0], GL_TIMESTAMP);
    for (uint64_t i = 0; i < iterations; i++)
        for (int j = 0; j < work.launch_count; j++)
            dispatch(&work.launches[j]);
    if (timed)
        glQueryCounter(stamps[1], GL_TIMESTAMP);
    glFinish();
    for (int i = 0; timed && i < 2; i++)
        glGetQueryObjectui64v(stamps[i], GL_QUERY_RESULT, &times_ns[i]);
    if (timed)
        *device_ns = (double)(times_ns[1] - times_ns[0]);
    return km_gl_status("running a shader", error);
}
