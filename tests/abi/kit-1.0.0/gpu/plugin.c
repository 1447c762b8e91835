/* A plugin written against the components `cuda`, `opencl` and `glsl` of 1.0.0. It computes 2Ax in
 * one launch and halves it in a second. Its structs are filled by position, and some arguments by
 * size alone, as kmeter's own plugins did. */
#include "formats/csr.h"
#include "gpu/task.h"

#ifdef API_cuda
#include "cuda/runtime.h"
#elif defined(API_opencl)
#include "opencl/runtime.h"
#else
#include "glsl/runtime.h"
#endif

static km_gpu_argument factor_of(const km_gpu_task *task)
{
#ifdef API_glsl
    (void)task;
    return (km_gpu_argument){sizeof(int32_t), .integer = 2};
#else
    return task->value_bytes == 4 ? (km_gpu_argument){4, .f32 = 2} : (km_gpu_argument){8, .f64 = 2};
#endif
}

static km_status build(km_gpu_task *task, km_error *error)
{
    const km_spmv *a = task->request->problem->data;
    const km_gpu_argument doubled = KM_UPLOAD_VALUES(task, NULL, a->rows);
    int32_t *offsets = NULL;
    KM_TRY(km_narrow_offsets(&task->pool, a, &offsets, error));
    KM_TRY(km_gpu_add_launch(
        task, (km_gpu_launch){"product", "product", a->rows, 0, km_gpu_scratch(task, 1), false,
                              KM_ARGUMENTS(factor_of(task), KM_UPLOAD(task, offsets, a->rows + 1),
                                           KM_UPLOAD(task, a->columns, a->nnz),
                                           KM_UPLOAD_VALUES(task, a->values, a->nnz), task->input,
                                           doubled)}));
    km_gpu_launch halve = {"product", "halve", km_gpu_groups_for(task, a->rows), task->gpu->group};
    halve.arguments[0] = KM_INT(a->rows);
    halve.arguments[1] = (km_gpu_argument){sizeof(void *), {doubled.buffer}};
    halve.arguments[2] = task->output;
    KM_TRY(km_gpu_add_launch(task, halve));
    if (task->work.launch_count)
        km_set_detail(task->setup, "last=%s", task->launches[task->work.launch_count - 1].name);
    return KM_OK;
}

static const km_kernel kernel = KM_GPU_KERNEL("spmv", KM_SPMV_VERSION, build, .name = "csr");

KM_DEFINE_GPU_PLUGIN(.name = "old_gpu", .kernels = (const km_kernel *const[]){&kernel, NULL})
