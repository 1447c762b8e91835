/* Conjugate gradients as cuSPARSE and cuBLAS give it. The scalars stay on the device, so nothing
 * waits for it, and a graph can hold the whole solve.
 *
 * cuBLAS is large, and only this needs it. So it is loaded when a case does, and not by every
 * worker that measures a product. */
#include "vendor.h"

#include "gpu/cg.h"

#if KM_HAS_CUBLAS

#include <cublas_v2.h>
#include <dlfcn.h>

enum { WORKSPACE_BYTES = 32 << 20 }; /* what NVIDIA advises for Hopper */

#define EACH_CALL(F)                                                                               \
    F(cublasCreate_v2)                                                                             \
    F(cublasDestroy_v2)                                                                            \
    F(cublasSetStream_v2)                                                                          \
    F(cublasSetWorkspace_v2)                                                                       \
    F(cublasSetPointerMode_v2)                                                                     \
    F(cublasDotEx) F(cublasAxpyEx) F(cublasScalEx)
#define QUOTED(text) #text
#define LIBRARY_FILE(major) "libcublas.so." QUOTED(major)

static struct {
#define DECLARE(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses)
    EACH_CALL(DECLARE)
} calls;

/* The residual's square goes to each of two places in turn, so each quotient has two launches. */
struct solver {
    km_inner_product product;
    km_gpu_task *task;
    const km_gpu_task *inner;
    cublasHandle_t handle;
    km_gpu_argument squares[2], curvature, quotients, one;
    km_gpu_launch find_alpha[2], find_beta[2];
};

static km_status load_cublas(km_error *error)
{
    void *library = dlopen(LIBRARY_FILE(CUBLAS_VER_MAJOR), RTLD_NOW);
    bool found = library != NULL;
#define FIND(name) found = found && (*(void **)&calls.name = dlsym(library, #name));
    EACH_CALL(FIND)
    return found ? KM_OK : KM_FAIL(error, KM_UNAVAILABLE, "cuBLAS does not load: %s", dlerror());
}

static km_status check(cublasStatus_t outcome, const char *call, km_error *error)
{
    return outcome == CUBLAS_STATUS_SUCCESS
               ? KM_OK
               : KM_FAIL(error, KM_ERROR, "%s failed with status %d", call, outcome);
}
#define CALL(name, ...) check(calls.name(__VA_ARGS__), #name, error)

static const km_cg *problem_of(const struct solver *solver)
{
    return solver->task->request->problem->data;
}

static void *residual_of(const struct solver *solver)
{
    return (char *)solver->task->output.buffer +
           problem_of(solver)->residual_offset * solver->task->value_bytes;
}

static km_status dot(const struct solver *solver, const void *a, const void *b,
                     km_gpu_argument result, km_error *error)
{
    const cudaDataType type = km_cuda_type(solver->task->precision);
    return CALL(cublasDotEx, solver->handle, (int)problem_of(solver)->matrix->rows, a, type, 1, b,
                type, 1, result.buffer, type, type);
}

static km_status axpy(const struct solver *solver, const void *factor, const void *x, void *y,
                      km_error *error)
{
    const cudaDataType type = km_cuda_type(solver->task->precision);
    return CALL(cublasAxpyEx, solver->handle, (int)problem_of(solver)->matrix->rows, factor, type,
                x, type, 1, y, type, 1, type);
}

/* p = r + beta p. One call of geam could do it, but is slower. */
static km_status turn(const struct solver *solver, const void *r, void *p, km_error *error)
{
    const cudaDataType type = km_cuda_type(solver->task->precision);
    const int rows = (int)problem_of(solver)->matrix->rows;
    KM_TRY(
        CALL(cublasScalEx, solver->handle, rows, solver->quotients.buffer, type, p, type, 1, type));
    return axpy(solver, solver->one.buffer, r, p, error);
}

static km_status enqueue_step(struct solver *solver, uint32_t parity, km_error *error)
{
    const km_gpu_task *task = solver->task;
    cudaStream_t stream = ((km_cuda *)task->gpu)->stream;
    void *p = solver->inner->input.buffer, *q = solver->inner->output.buffer,
         *r = residual_of(solver);
    const char *quotients = solver->quotients.buffer;
    KM_TRY(km_gpu_enqueue(task->gpu, solver->inner->work, error));
    KM_TRY(dot(solver, p, q, solver->curvature, error));
    KM_TRY(km_cuda_launch(stream, &solver->find_alpha[parity], error));
    KM_TRY(axpy(solver, quotients, p, task->output.buffer, error));
    KM_TRY(axpy(solver, quotients + task->value_bytes, q, r, error));
    KM_TRY(dot(solver, r, r, solver->squares[!parity], error));
    KM_TRY(km_cuda_launch(stream, &solver->find_beta[parity], error));
    return turn(solver, r, p, error);
}

static km_status enqueue(void *library, km_error *error)
{
    struct solver *solver = library;
    const km_gpu_task *task = solver->task;
    cudaStream_t stream = ((km_cuda *)task->gpu)->stream;
    const size_t bytes = task->request->problem->input_bytes;
    const void *b = task->input.buffer;
    KM_CUDA_TRY(cudaMemsetAsync(task->output.buffer, 0, bytes, stream), error);
    KM_CUDA_TRY(cudaMemcpyAsync(residual_of(solver), b, bytes, cudaMemcpyDeviceToDevice, stream),
                error);
    KM_CUDA_TRY(
        cudaMemcpyAsync(solver->inner->input.buffer, b, bytes, cudaMemcpyDeviceToDevice, stream),
        error);
    KM_TRY(dot(solver, b, b, solver->squares[0], error));
    for (uint32_t step = 0; step < problem_of(solver)->steps; step++)
        KM_TRY(enqueue_step(solver, step % 2, error));
    return KM_OK;
}

static km_status prepare_quotient(const struct solver *solver, km_gpu_argument above,
                                  km_gpu_argument below, km_gpu_launch *launch, km_error *error)
{
    const km_gpu_task *task = solver->task;
    *launch =
        (km_gpu_launch){"cublas_cg",
                        "divide_dots",
                        1,
                        1,
                        .precision = task->precision,
                        KM_ARGUMENTS(km_gpu_real_argument(task, problem_of(solver)->negligible),
                                     above, below, solver->quotients)};
    return km_gpu_prepare(task->gpu, launch, error);
}

static km_status prepare_scalars(struct solver *solver, km_error *error)
{
    km_gpu_task *task = solver->task;
    const km_gpu_argument one = km_gpu_real_argument(task, 1);
    solver->one = KM_UPLOAD_VALUES(task, &one.f64, 1);
    solver->curvature = KM_UPLOAD_VALUES(task, NULL, 1);
    solver->quotients = KM_UPLOAD_VALUES(task, NULL, 2);
    for (int i = 0; i < 2; i++)
        solver->squares[i] = KM_UPLOAD_VALUES(task, NULL, 1);
    KM_TRY(task->status);
    for (int i = 0; i < 2; i++) {
        KM_TRY(prepare_quotient(solver, solver->squares[i], solver->curvature,
                                &solver->find_alpha[i], error));
        KM_TRY(prepare_quotient(solver, solver->squares[!i], solver->squares[i],
                                &solver->find_beta[i], error));
    }
    return KM_OK;
}

/* With a workspace of its own, cuBLAS allocates nothing inside a graph. */
static km_status open_cublas(struct solver *solver, km_error *error)
{
    km_gpu_task *task = solver->task;
    void *workspace = km_gpu_upload(task, NULL, WORKSPACE_BYTES, 1).buffer;
    KM_TRY(task->status);
    task->setup->memory_bytes -= WORKSPACE_BYTES; /* a dot product touches next to none of it */
    KM_TRY(load_cublas(error));
    KM_TRY(CALL(cublasCreate_v2, &solver->handle));
    KM_TRY(CALL(cublasSetStream_v2, solver->handle, ((km_cuda *)task->gpu)->stream));
    KM_TRY(CALL(cublasSetWorkspace_v2, solver->handle, workspace, WORKSPACE_BYTES));
    return CALL(cublasSetPointerMode_v2, solver->handle, CUBLAS_POINTER_MODE_DEVICE);
}

static void close_solver(void *library)
{
    struct solver *solver = library;
    if (solver->handle)
        (void)calls.cublasDestroy_v2(solver->handle);
    km_tear_down_inner_product(&solver->product);
    free(solver);
}

static km_status build(km_gpu_task *task, km_error *error)
{
    struct solver *solver = calloc(1, sizeof *solver);
    if (!solver)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "the host has no memory left");
    solver->task = task;
    task->work.library = solver;
    task->work.enqueue = enqueue;
    task->close_library = close_solver;
    KM_TRY(km_gpu_set_up_inner_product(task, &solver->product, &solver->inner, error));
    KM_TRY(prepare_scalars(solver, error));
    return open_cublas(solver, error);
}

#else

static km_status build(km_gpu_task *task, km_error *error)
{
    (void)task;
    return KM_FAIL(
        error, KM_UNAVAILABLE,
        "it was built without cuBLAS. Install that part of the CUDA Toolkit and rebuild");
}

#endif

static const km_kernel cg =
    KM_GPU_KERNEL_IN(km_both_precisions, NULL, "cg", KM_CG_VERSION, build, .wraps = "spmv");

const km_kernel *const km_cublas_wrappers[] = {&cg, NULL};
