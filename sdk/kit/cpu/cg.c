/* Conjugate gradients on the CPU. A step is the product and two passes over the vectors, by the
 * method that gpu/km_cg.cl explains. */
#include "cpu/cg.h"

#include <omp.h>

/* A block's sums are taken in the vectors' own precision, and the blocks' in double. */
enum { GRAIN = 64, BLOCK = 2048 };

struct dots {
    double rr, pq, rq, qq;
};

/* A thread's sums, in a cache line of their own. Never return one by value: gcc does not align the
 * place for such a result, and AVX2's stores then fault. */
struct part {
    KM_ALIGNED(64) struct dots dots;
};

struct solver {
    km_inner_product product;
    struct part *parts;
};

/* One thread's share of the vectors. */
struct share {
    int64_t count;
    void *b, *x, *r, *p, *q;
};

static inline struct dots added(struct dots a, struct dots b)
{
    return (struct dots){a.rr + b.rr, a.pq + b.pq, a.rq + b.rq, a.qq + b.qq};
}

/* Wider vectors keep more cache lines on their way. The loader chooses a version. */
#if defined(__x86_64__) && defined(__GLIBC__) && __has_attribute(target_clones)
#define WIDENED __attribute__((target_clones("avx2", "default")))
#else
#define WIDENED
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): `real` is a type
#define DEFINE_PASSES(real)                                                                        \
    WIDENED static struct dots dots_##real(struct share share)                                     \
    {                                                                                              \
        const real *r = share.r, *p = share.p, *q = share.q;                                       \
        struct dots dots = {0};                                                                    \
        for (int64_t first = 0; first < share.count; first += BLOCK) {                             \
            const int64_t end = KM_LESSER(first + BLOCK, share.count);                             \
            real rr = 0, pq = 0, rq = 0, qq = 0;                                                   \
            _Pragma("omp simd reduction(+ : rr, pq, rq, qq)") for (int64_t i = first; i < end;     \
                                                                   i++)                            \
            {                                                                                      \
                rr += r[i] * r[i];                                                                 \
                pq += p[i] * q[i];                                                                 \
                rq += r[i] * q[i];                                                                 \
                qq += q[i] * q[i];                                                                 \
            }                                                                                      \
            dots = added(dots, (struct dots){rr, pq, rq, qq});                                     \
        }                                                                                          \
        return dots;                                                                               \
    }                                                                                              \
    WIDENED static void update_##real(struct share share, real alpha, real beta)                   \
    {                                                                                              \
        real *x = share.x, *r = share.r, *p = share.p;                                             \
        const real *q = share.q;                                                                   \
        _Pragma("omp simd") for (int64_t i = 0; i < share.count; i++)                              \
        {                                                                                          \
            const real residual = r[i] - alpha * q[i], direction = p[i];                           \
            x[i] += alpha * direction;                                                             \
            r[i] = residual;                                                                       \
            p[i] = residual + beta * direction;                                                    \
        }                                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)
DEFINE_PASSES(float)
DEFINE_PASSES(double)

km_cpu_task *km_cpu_inner_task(const km_cpu_task *task)
{
    return ((const struct solver *)task->format)->product.state;
}

static struct share share_of(const km_cpu_task *task, int thread)
{
    const km_cg *problem = task->request->problem->data;
    const km_cpu_task *inner = km_cpu_inner_task(task);
    const int64_t first = km_share(task, thread, problem->matrix->rows, GRAIN),
                  at = first * task->value_bytes;
    return (struct share){km_share(task, thread + 1, problem->matrix->rows, GRAIN) - first,
                          (char *)task->input + at,
                          (char *)task->output + at,
                          (char *)task->output + problem->residual_offset * task->value_bytes + at,
                          (char *)inner->input + at,
                          (char *)inner->output + at};
}

static void start(const km_cpu_task *task, int thread)
{
    const struct share share = share_of(task, thread);
    const size_t bytes = (size_t)share.count * task->value_bytes;
    memset(share.x, 0, bytes);
    memcpy(share.r, share.b, bytes);
    memcpy(share.p, share.b, bytes);
}

static void finish_step(const km_cpu_task *task, int thread)
{
    const km_cg *problem = task->request->problem->data;
    const struct share share = share_of(task, thread);
    const bool is_f32 = task->precision->id == KM_F32;
    struct part *parts = ((struct solver *)task->format)->parts;
    parts[thread].dots = is_f32 ? dots_float(share) : dots_double(share);
#pragma omp barrier
    struct dots all = {0};
    for (const struct part *part = parts; part < parts + task->threads; part++)
        all = added(all, part->dots);
    const double alpha = km_cg_ratio(problem, all.rr, all.pq),
                 beta =
                     km_cg_ratio(problem, all.rr + alpha * (alpha * all.qq - 2 * all.rq), all.rr);
    if (is_f32)
        update_float(share, (float)alpha, (float)beta);
    else
        update_double(share, alpha, beta);
}

static km_status solve(km_cpu_task *task, km_error *error)
{
    const km_cg *problem = task->request->problem->data;
#pragma omp parallel num_threads(task->threads)
    start(task, omp_get_thread_num());
    for (uint32_t step = 0; step < problem->steps; step++) {
        KM_TRY(km_cpu_task_run(km_cpu_inner_task(task), 1, NULL, error));
#pragma omp parallel num_threads(task->threads)
        finish_step(task, omp_get_thread_num());
    }
    return KM_OK;
}

static void close_solver(km_cpu_task *task)
{
    km_tear_down_inner_product(&((struct solver *)task->format)->product);
}

km_status km_cpu_set_up_inner_product(km_cpu_task *task, km_setup *setup, km_error *error)
{
    const km_cg *problem = task->request->problem->data;
    struct solver *solver = NULL;
    KM_TAKE(&task->pool, solver, 1, error);
    task->format = memset(solver, 0, sizeof *solver);
    task->close = close_solver;
    KM_TAKE(&task->pool, solver->parts, task->threads, error);
    KM_TRY(km_set_up_inner_product(task->request, problem->matrix, &solver->product, setup, error));
    return km_check_inner_kernel(solver->product.kernel, *km_cpu_wrappers, error);
}

static km_status build(km_cpu_task *task, km_setup *setup, km_error *error)
{
    task->call = solve;
    return km_cpu_set_up_inner_product(task, setup, error);
}

static const km_kernel cg =
    KM_CPU_KERNEL_IN(km_both_precisions, NULL, "cg", KM_CG_VERSION, build, .wraps = "spmv");

const km_kernel *const km_cpu_wrappers[] = {&cg, NULL};
