/* Sets up the SpMV kernel that a solver wraps; product.h declares it. */
#include "product.h"

#include "tuner/candidate.h"

km_status km_set_up_inner_product(const km_case *solver, const km_spmv *matrix,
                                  km_inner_product *product, km_setup *setup, km_error *error)
{
    const uint64_t vector_bytes = (uint64_t)matrix->rows * matrix->value_bytes;
    const km_kernel *wrapped = solver->wrapped;
    *product = (km_inner_product){.problem = {.size = sizeof(km_problem),
                                              .precision = solver->problem->precision,
                                              .data = matrix,
                                              .input_bytes = vector_bytes,
                                              .output_bytes = vector_bytes,
                                              .workload = wrapped->workload},
                                  .request = *solver,
                                  .setup = {.size = sizeof(km_setup)},
                                  .kernel = wrapped,
                                  .wrapped = wrapped};
    product->request.kernel_data = wrapped->data;
    product->request.problem = &product->problem;
    product->request.cache = "warm"; /* as all but the first product of a solve are */
    product->request.wrapped = NULL;
    KM_TRY(wrapped->setup(&product->request, &product->setup, error));
    product->state = product->setup.state;
    while (product->kernel->run == km_tuner_run) {
        const km_tuner_candidate *chosen = product->state;
        product->kernel = chosen->kernel;
        product->state = chosen->setup.state;
    }
    setup->tuned = product->setup.tuned;
    setup->memory_bytes += product->setup.memory_bytes + 2 * vector_bytes;
    km_set_detail(setup, "%s", product->setup.detail);
    km_add_setup_times(setup, product->setup.upload_ns, product->setup.tuning_ns);
    return KM_OK;
}

void km_tear_down_inner_product(km_inner_product *product)
{
    if (product->setup.state)
        product->wrapped->teardown(product->setup.state);
}

km_status km_check_inner_kernel(const km_kernel *kernel, const km_kernel *expected, km_error *error)
{
    if (kernel->run == expected->run && kernel->write == expected->write &&
        kernel->verify == expected->verify)
        return KM_OK;
    return KM_FAIL(
        error, KM_UNSUPPORTED,
        "%s has its own run(), write() or verify(), so a solver cannot reach its vectors",
        kernel->name);
}
