/* Conjugate gradients in MKL's sparse and dense BLAS. */
#include "matrix.h"

#include <kmeter/cg.h>

enum { MV, DOTMV, SYMMETRIC };

struct solver {
    km_mkl_matrix matrix;
    void *p, *q;
};

/* Calls the function of the task's precision. */
#define BLAS(name, ...)                                                                            \
    (task->precision->id == KM_F32 ? cblas_s##name(rows_of(task), __VA_ARGS__)                     \
                                   : cblas_d##name(rows_of(task), __VA_ARGS__))

static MKL_INT rows_of(const km_cpu_task *task)
{
    return (MKL_INT)((const km_cg *)task->request->problem->data)->matrix->rows;
}

static struct matrix_descr description_for(int product)
{
    const struct matrix_descr upper = {SPARSE_MATRIX_TYPE_SYMMETRIC, SPARSE_FILL_MODE_UPPER,
                                       SPARSE_DIAG_NON_UNIT};
    return product == SYMMETRIC ? upper : km_general;
}

/* Sets q = Ap, and gives p'q. */
static km_status multiply(const km_cpu_task *task, int product, double *dot, km_error *error)
{
    const struct solver *solver = task->format;
    const bool is_f32 = task->precision->id == KM_F32;
#define OPERANDS                                                                                   \
    SPARSE_OPERATION_NON_TRANSPOSE, 1, solver->matrix.handle, description_for(product), solver->p, \
        0, solver->q
    if (product == DOTMV) {
        float narrow = 0;
        const sparse_status_t outcome =
            is_f32 ? mkl_sparse_s_dotmv(OPERANDS, &narrow) : mkl_sparse_d_dotmv(OPERANDS, dot);
        *dot = is_f32 ? narrow : *dot;
        return km_mkl_status(outcome, "mkl_sparse_dotmv", error);
    }
    KM_TRY(km_mkl_status(is_f32 ? mkl_sparse_s_mv(OPERANDS) : mkl_sparse_d_mv(OPERANDS),
                         "mkl_sparse_mv", error));
    *dot = BLAS(dot, solver->p, 1, solver->q, 1);
    return KM_OK;
}

// NOLINTBEGIN(*-narrowing-conversions): in f32 the factors are rounded to it
static km_status solve(km_cpu_task *task, km_error *error)
{
    const km_cg *problem = task->request->problem->data;
    const struct solver *solver = task->format;
    const int product = km_option_of(task->request, "product");
    void *x = task->output, *r = (char *)x + problem->residual_offset * task->value_bytes;
    BLAS(copy, task->input, 1, r, 1);
    BLAS(copy, task->input, 1, solver->p, 1);
    double square = BLAS(dot, r, 1, r, 1), curvature = 0;
    for (uint32_t step = 0; step < problem->steps; step++) {
        KM_TRY(multiply(task, product, &curvature, error));
        const double alpha = km_cg_ratio(problem, square, curvature), earlier = square;
        if (step == 0) /* where x would be 0 */
            BLAS(copy, solver->p, 1, x, 1);
        step ? BLAS(axpy, alpha, solver->p, 1, x, 1) : BLAS(scal, alpha, x, 1);
        BLAS(axpy, -alpha, solver->q, 1, r, 1);
        square = BLAS(dot, r, 1, r, 1);
        BLAS(axpby, 1, r, 1, km_cg_ratio(problem, square, earlier), solver->p, 1);
    }
    return KM_OK;
}
// NOLINTEND(*-narrowing-conversions)

static sparse_status_t hint(const km_cpu_task *task)
{
    const int product = km_option_of(task->request, "product");
    return (product == DOTMV ? mkl_sparse_set_dotmv_hint : mkl_sparse_set_mv_hint)(
        km_mkl_handle(task), SPARSE_OPERATION_NON_TRANSPOSE, description_for(product),
        KM_EXPECTED_CALLS);
}

static km_status take_vectors(km_cpu_task *task, km_error *error)
{
    struct solver *solver = task->format;
    solver->p = km_cpu_copy(task, NULL, (int64_t)task->request->problem->input_bytes);
    solver->q = km_cpu_copy(task, NULL, (int64_t)task->request->problem->input_bytes);
    return km_pool_status(&task->pool, error);
}

static km_status build(km_cpu_task *task, bool inspects, km_setup *setup, km_error *error)
{
    const km_cg *problem = task->request->problem->data;
    const km_mkl_use use = {problem->matrix, sizeof(struct solver), solve, inspects ? hint : NULL,
                            take_vectors};
    return km_mkl_build(task, use, setup, error);
}

static const km_option product = KM_CHOICE_OPTION(
    "product", "*", KM_WORDS("mv", "dotmv", "symmetric"),
    "the plain product, the one with a dot product, or the one that reads one triangle", NULL);

KM_MKL_KERNELS(km_mkl_cg, km_both_precisions, "cg", KM_CG_VERSION, build,
               .options = KM_OPTIONS(&km_threads_option, &product));
