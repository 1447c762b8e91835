/* Memory, shaders and timing on OpenGL. */
#include "glsl/runtime.h"

#include "gpu/backend.h"

km_status km_gl_status(const char *doing, km_error *error)
{
    const GLenum outcome = glGetError();
    if (outcome == GL_OUT_OF_MEMORY)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "out of memory while %s", doing);
    return outcome == GL_NO_ERROR
               ? KM_OK
               : KM_FAIL(error, KM_ERROR, "OpenGL error 0x%x while %s", outcome, doing);
}

km_status km_gpu_make_current(km_gpu *gpu, const km_precision *precision, km_error *error)
{
    const km_glsl *glsl = (km_glsl *)gpu;
    (void)precision;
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

/* Reads a copy, since a driver may move a buffer that the host reads into the host's memory. */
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

static km_gpu_type type_of(km_gpu_argument argument)
{
    if (argument.type != KM_GPU_UNTYPED)
        return argument.type;
    return argument.size == sizeof(int32_t) ? KM_GPU_INT32 : KM_GPU_BUFFER;
}

static km_status compile(km_gpu_launch *launch, km_error *error)
{
    const km_gpu_shape shape = km_gpu_shape_of(launch);
    char head[512], log[2048] = "";
    const char *texts[] = {head, km_kernel_text("km_prelude"), "\n#line 1\n",
                           km_kernel_text(launch->file)};
    GLint linked = 0;
    if (!texts[3])
        return KM_FAIL(error, KM_ERROR, "the plugin has no %s.comp", launch->file);
    (void)snprintf(head, sizeof head,
                   "#version 430\n#define KM_PRECISION_%s\n#define GROUP %zu\n"
                   "#define KM_THREADS_Y %zu\n#define KM_THREADS_Z %zu\n#define KERNEL_%s\n",
                   launch->precision->name, shape.threads[0], shape.threads[1], shape.threads[2],
                   launch->name);
    const GLuint program =
        glCreateShaderProgramv(GL_COMPUTE_SHADER, sizeof texts / sizeof *texts, texts);
    launch->kernel = km_gl_handle(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return KM_OK;
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return KM_FAIL(error, KM_ERROR, "%s.comp does not compile: %s", launch->file, log);
}

/* Numbers stay with the program. Buffers are bound at each dispatch. */
static void set_uniform(GLuint program, GLint location, km_gpu_argument argument)
{
    if (type_of(argument) == KM_GPU_INT32)
        glProgramUniform1i(program, location, argument.integer);
    else if (type_of(argument) == KM_GPU_F32)
        glProgramUniform1f(program, location, argument.f32);
    else if (type_of(argument) == KM_GPU_F64)
        glProgramUniform1d(program, location, argument.f64);
}

km_status km_gpu_prepare(km_gpu *gpu, km_gpu_launch *launch, km_error *error)
{
    KM_TRY(km_gpu_complete_launch(launch, error));
    if (launch->groups > ((km_glsl *)gpu)->most_groups)
        return KM_FAIL(error, KM_UNSUPPORTED, "the device launches at most %d groups",
                       ((km_glsl *)gpu)->most_groups);
    KM_TRY(compile(launch, error));
    for (int i = 0; launch->arguments[i].size; i++)
        set_uniform(km_gl_name(launch->kernel), i, launch->arguments[i]);
    return km_gl_status("setting a shader's arguments", error);
}

void km_gpu_release(km_gpu_launch *launch)
{
    glDeleteProgram(km_gl_name(launch->kernel));
    launch->kernel = NULL;
}

static void dispatch(const km_gpu_launch *launch)
{
    const km_gpu_shape shape = km_gpu_shape_of(launch);
    glUseProgram(km_gl_name(launch->kernel));
    for (GLuint i = 0; launch->arguments[i].size; i++)
        if (type_of(launch->arguments[i]) == KM_GPU_BUFFER)
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i, km_gl_name(launch->arguments[i].buffer));
    glDispatchCompute((GLuint)shape.groups[0], (GLuint)shape.groups[1], (GLuint)shape.groups[2]);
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
    for (uint64_t i = 0; i < iterations; i++) {
        for (int j = 0; j < work.launch_count; j++)
            dispatch(&work.launches[j]);
        if (work.enqueue)
            KM_TRY(work.enqueue(work.library, error));
    }
    if (timed)
        glQueryCounter(stamps[1], GL_TIMESTAMP);
    glFinish();
    for (int i = 0; timed && i < 2; i++)
        glGetQueryObjectui64v(stamps[i], GL_QUERY_RESULT, &times_ns[i]);
    if (timed)
        *device_ns = (double)(times_ns[1] - times_ns[0]);
    return km_gl_status("running a shader", error);
}
